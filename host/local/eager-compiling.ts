import { setFlagsFromString } from "node:v8";

/**
 * For Widgeon's own long-lived processes. They run each function a few times between long rests, so V8 would go on
 * interpreting nearly all of them.
 */
export function compileEagerly(): void {
  setFlagsFromString("--always-sparkplug --no-lazy-feedback-allocation");
}
