import { askForFrames } from "./drawing.ts";

/** True once `watch` says so, or false after `maxMs` or on abort. Its `over` ends whatever it has set up. */
export function until(
  signal: AbortSignal,
  maxMs: number,
  watch: (done: () => void, over: AbortSignal) => void,
): Promise<boolean> {
  signal.throwIfAborted();
  askForFrames();
  return new Promise((resolve) => {
    const over = new AbortController();
    const timer = setTimeout(() => finish(false), maxMs);
    function finish(happened: boolean): void {
      clearTimeout(timer);
      over.abort();
      resolve(happened);
    }
    signal.addEventListener("abort", () => finish(false), { signal: over.signal });
    watch(() => finish(true), over.signal);
  });
}
