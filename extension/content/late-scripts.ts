// Many pages fetch the code behind their controls only once they are parsed. A click before it has run does nothing.
import { until } from "./until.ts";

/** From the end of parsing. Advertisements can go on adding scripts for much longer. */
const MAX_LATE_MS = 2000;
/** A bundler runs a piece of code only when its style sheet has come too. */
const FETCHED =
  "script[src]:not([nomodule]):is(:not([type]),[type=module],[type$=script]),link[rel=stylesheet][href]:not([disabled])";
const ENDINGS = ["load", "error"];

const ended = new WeakSet<EventTarget>();

export function watchLateScripts(): void {
  if (document.readyState === "complete") return;
  for (const type of ENDINGS) document.addEventListener(type, ({ target }) => target && ended.add(target), true);
}

/** Nothing shows whether a script has run, so one that was fetched before the end of parsing is taken to have. */
function isComing(element: Element, parsedAt: number): boolean {
  const url = element instanceof HTMLScriptElement ? element.src : element instanceof HTMLLinkElement && element.href;
  if (!url || ended.has(element)) return false;
  return !performance.getEntriesByName(url).some(({ startTime, duration }) => startTime + duration < parsedAt);
}

export async function lateScriptsRun(signal: AbortSignal): Promise<void> {
  while (document.readyState !== "complete") {
    const [timing] = performance.getEntriesByType("navigation");
    const parsedAt = timing instanceof PerformanceNavigationTiming ? timing.domContentLoadedEventStart : 0;
    const left = parsedAt + MAX_LATE_MS - performance.now();
    if (left <= 0 || ![...document.querySelectorAll(FETCHED)].some((each) => isComing(each, parsedAt))) return;
    await until(signal, left, (done, over) => {
      // The page's own listeners must run first.
      for (const type of [...ENDINGS, "readystatechange"]) {
        document.addEventListener(type, () => setTimeout(done), { capture: true, signal: over });
      }
    });
    signal.throwIfAborted();
  }
}
