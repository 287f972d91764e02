// Waiting for the page to change. Nothing here outlives the wait, so an idle page is not watched.
import { lateScriptsRun } from "./late-scripts.ts";
import { heldTasksRun } from "./queued-tasks.ts";
import { allRoots } from "./tree/composed.ts";
import { look } from "./tree/look.ts";
import { until } from "./until.ts";

/** Changes that come with no mutation. */
const EVENTS = ["transitionend", "animationend", "toggle", "scroll", "load", "change", "pointerover", "focusin"];
const MAX_PARSE_MS = 5000;

export const ANY_CHANGE: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
};

/** True at the next change, or false after `maxMs` or on abort. */
export function nextChange(signal: AbortSignal, maxMs: number): Promise<boolean> {
  return until(signal, maxMs, (done, over) => {
    const observer = new MutationObserver(done);
    over.addEventListener("abort", () => observer.disconnect());
    for (const root of allRoots()) {
      observer.observe(root, ANY_CHANGE);
      for (const type of EVENTS) root.addEventListener(type, done, { capture: true, passive: true, signal: over });
    }
  });
}

let waitedInVain = false;

/** Until then a twin may be still to come, and the page's scripts have not set up their listeners. */
export async function documentParsed(signal: AbortSignal): Promise<void> {
  if (document.readyState === "complete" || waitedInVain) return;
  const [timing] = performance.getEntriesByType("navigation");
  if (timing instanceof PerformanceNavigationTiming && timing.domContentLoadedEventEnd > 0) return;
  const parsed = await until(signal, MAX_PARSE_MS, (done, over) => {
    // The page's own listeners for this event must run first.
    for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, () => setTimeout(done), { signal: over });
  });
  signal.throwIfAborted();
  waitedInVain = !parsed;
}

/** Comes before any look for a target. */
export async function pageReady(signal: AbortSignal, { forInput = false } = {}): Promise<void> {
  await documentParsed(signal);
  if (forInput) await lateScriptsRun(signal);
  await heldTasksRun();
  signal.throwIfAborted();
}

/** Makes a method that reads the page in one look, once it is ready. */
export function onceParsed<Params, Result>(
  reader: (params: Params) => Result,
): (params: Params, signal: AbortSignal) => Promise<Result> {
  return async (params, signal) => {
    await pageReady(signal);
    return look(() => reader(params));
  };
}
