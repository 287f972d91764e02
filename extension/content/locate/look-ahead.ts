// While one action's answer travels to the worker and the next question comes back, the page has nothing to do, so it
// looks up the chain's next target. That is used only if it is as good as a new look: a moment old, with no change since.
import type { Query } from "../../../shared/protocol/page.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { present } from "../act/present.ts";
import { ANY_CHANGE } from "../changes.ts";
import { hasShadowRoots } from "../tree/composed.ts";
import { visibleFrames } from "../tree/frames.ts";
import { look } from "../tree/look.ts";
import { findOne, type Located } from "./found.ts";

const FRESH_MS = 10;

let ahead: { target: string; found: Located; at: number } | undefined;
const observer = new MutationObserver(forget);

function forget(): void {
  ahead = undefined;
  observer.disconnect();
}

function findAhead(target: Target): void {
  forget();
  // The observer cannot see into either.
  if (hasShadowRoots() || visibleFrames().length > 0) return;
  const found = findOne({ target, forInput: true });
  if (!found) return;
  ahead = { target: JSON.stringify(target), found, at: performance.now() };
  observer.observe(document, ANY_CHANGE);
}

export function lookAheadTo(target: Target | undefined): void {
  if (target === undefined) return;
  present.afterAnswer.push(() => {
    try {
      look(() => findAhead(target));
    } catch {
      // Its own action will say what is wrong with the target.
    }
  });
}

export function foundAhead({ target, forInput, allowInert }: Query): Located | undefined {
  const known = observer.takeRecords().length === 0 ? ahead : undefined;
  forget();
  if (!known || !forInput || allowInert || performance.now() - known.at > FRESH_MS) return undefined;
  return known.target === JSON.stringify(target) ? known.found : undefined;
}
