import { setFlagsFromString } from "node:v8";

/** For Widgeon's own long-lived processes, which run each function a few times between long rests. */
export function tuneForLongLife(): void {
  // V8 would go on interpreting nearly all of them.
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation");
  // Room for new objects would double now and then, and never be given back.
  setFlagsFromString("--semi-space-growth-factor=1");
}
