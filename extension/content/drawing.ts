// The worker leaves a background tab undrawn through quick actions, so this asks for frames when the page needs them.
import { present } from "./act/present.ts";

const MAX_FRAME_MS = 100;
/** By then, a page that was being drawn would have had a frame. */
const FRAME_DUE_MS = 25;

let isFrameOwed = false;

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

/**
 * Call it when an action is over. An animation needs frames at once, and a finished change only if it is looked at.
 * It uses no timer or frame callback, which `pageTurn` would take for the page's own.
 */
export function drawIfAnimated(hasChanged: () => boolean, signal: AbortSignal): void {
  function decide(): void {
    if (document.getAnimations().some(({ playState }) => playState === "running")) askForFrames();
    else if (hasChanged()) oweFrame();
  }
  scheduler.postTask(decide, { delay: FRAME_DUE_MS, signal }).catch(() => undefined);
}

function oweFrame(): void {
  isFrameOwed = true;
  new ResizeObserver((_sizes, observer) => {
    isFrameOwed = false;
    observer.disconnect();
  }).observe(document.documentElement);
}

/** A page's observers of size and visibility run only in a frame, and may draw more for the next. */
export async function owedFrames(): Promise<void> {
  if (!isFrameOwed) return;
  await nextFrame();
  await nextFrame();
  isFrameOwed = false;
}
