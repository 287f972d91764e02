// The worker leaves a background tab undrawn through quick actions, so this asks for frames when the page needs them.
import { present } from "./act/present.ts";

const MAX_FRAME_MS = 100;

export function askForFrames(): void {
  present.askForFrames?.();
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Scroll handlers run just before a frame, and what they render lands just after it. */
export async function nextFrame(): Promise<void> {
  askForFrames();
  await Promise.race([new Promise(requestAnimationFrame), sleep(MAX_FRAME_MS)]);
  await sleep(0);
}
