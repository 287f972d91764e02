// The worker leaves a background tab undrawn through quick actions, so this asks for frames when the page needs them.
import { present } from "./act/present.ts";

const MAX_FRAME_MS = 100;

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
