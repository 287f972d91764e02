// The panel's rows arrive late and push its buttons down, so a point may be out of date by the time it is clicked.
import { evaluateIn } from "../../host/cli/browser/debugging-pipe.ts";
import { clickAt } from "../../host/cli/browser/panel.ts";

/** Clicks `point` if `isWanted`, a function's source, holds for what is there by then. Says whether it did. */
export async function clickIfStill(panel, point: { x: number; y: number }, isWanted: string): Promise<boolean> {
  await evaluateIn(
    panel,
    `window.aim = { isHit: false, over: new AbortController() };
    addEventListener("click", (event) => {
      if (aim.isHit || Math.hypot(event.x - ${point.x}, event.y - ${point.y}) > 2) return;
      aim.isHit = event.composedPath().some((at) => at instanceof Element && (${isWanted})(at));
      if (aim.isHit) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }, { capture: true, signal: aim.over.signal })`,
  );
  await clickAt(panel, point);
  return evaluateIn(panel, "aim.over.abort(), aim.isHit");
}
