// The worker leaves a background tab undrawn through quick actions, so this asks for frames when the page needs them.
import { present } from "./act/present.ts";

const MAX_FRAME_MS = 100;
/** By then, a page that was being drawn would have had a frame. */
const FRAME_DUE_MS = 25;

/** When input first changed the page, if no frame has come since. */
let undrawnSince: number | undefined;

export function askForFrames(): void {
  present.askForFrames?.();
}

/** Scroll handlers run just before a frame, and what they render lands just after it. */
export async function nextFrame(): Promise<void> {
  askForFrames();
  await new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, MAX_FRAME_MS);
  });
  await new Promise((resolve) => setTimeout(resolve));
}

// These two use no timer or frame callback, which `pageTurn` would take for the page's own.

export function noteChange(): void {
  if (undrawnSince !== undefined) return;
  undrawnSince = performance.now();
  new ResizeObserver((_sizes, observer) => {
    undrawnSince = undefined;
    observer.disconnect();
  }).observe(document.documentElement);
}

export function drawIfAnimated(signal: AbortSignal): void {
  function check(): void {
    if (document.getAnimations().some(({ playState }) => playState === "running")) askForFrames();
  }
  scheduler.postTask(check, { delay: FRAME_DUE_MS, signal }).catch(() => undefined);
}

/** A page's observers of size and visibility run only in a frame, and may draw more for the next. */
export async function owedFrames(): Promise<void> {
  if (undrawnSince === undefined || performance.now() - undrawnSince < FRAME_DUE_MS) return;
  await nextFrame();
  await nextFrame();
  undrawnSince = undefined;
}
