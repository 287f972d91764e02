// Waiting until a target is ready for input, and trying again when the page changes first.
import type { Approach, Obstacle, Ready } from "../../../shared/protocol/input.ts";
import type { ElementRequests, Miss } from "../../../shared/protocol/page.ts";
import type { ParamsOf, ResultOf } from "../../../shared/protocol/peer.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, Failure } from "../chain/action.ts";
import { pageLoads } from "../chain/effects.ts";
import { awaitNewPage } from "../chain/supervise.ts";
import { isDetachment, reattach, showAgain } from "../debugger/connection.ts";
import { hearRemoteFrames } from "../debugger/remote-frames.ts";
import { moveTo } from "../input/mouse.ts";
import { callFrame, type Frame, isNavigated } from "../page/frames.ts";
import { toPagePoint } from "../page/points.ts";
import { type OnTarget, onTarget, waitForChange } from "../page/targets.ts";
import { noteElement } from "../teach/trail.ts";

/** Some changes come with no event. */
const RECHECK_MS = 100;
/** Tries that need no waiting, and so are made even when the time is up. */
const QUICK_TRIES = 4;

export type Attempt<Details> = (approach: Approach) => Promise<OnTarget<Ready<Details>>>;
export type Readied<Details> = { frame: Frame; result: Details };

export function onElement<Name extends keyof ElementRequests>(
  action: Action,
  target: Target,
  method: Name,
  params: ParamsOf<ElementRequests, Name>,
  { offerHidden = false, forInput = true, allowInert = false, waitMs = action.remainingMs } = {},
): Promise<OnTarget<ResultOf<ElementRequests, Name>>> {
  const options = { waitMs, offerHidden, forInput, allowInert };
  return onTarget(action.call, action.tab, target, method, params, options);
}

/** Gives what `use` gives, or an obstacle to wait out before the next attempt. */
export type Use<Details, Result> = (readied: Readied<Details>) => Promise<{ done: Result } | { obstacle: Obstacle }>;

async function restPointer(action: Action, frame: Frame, { hoverAt }: Obstacle): Promise<void> {
  const outer = hoverAt && (await toPagePoint(action.call, frame, hoverAt));
  if (outer && "point" in outer) await moveTo(action, outer.point);
}

/** A draft is of the element that the action first gave input to. */
export function noteReadied(
  { tab, facts }: Action,
  { frame, result }: Readied<Ready>,
  { isFirst }: { isFirst: boolean },
): void {
  facts.path = result.path || facts.path;
  if (isFirst) noteElement(tab, frame.origin, result);
}

export async function withReady<Details extends object, Result>(
  action: Action,
  attempt: Attempt<Details>,
  use: Use<Details, Result>,
): Promise<Result> {
  let last: Obstacle | undefined;
  let hasHovered = false;
  for (let count = 0; ; count++) {
    const inputBefore = action.input;
    try {
      const found = await attempt({ attempt: count, reveal: last?.isOutside });
      if ("miss" in found) throw failureOf(found.miss, action);
      const { frame, result } = found;
      noteReadied(action, found, { isFirst: action.input === "none" });
      if (frame.parent) await hearRemoteFrames(action.tab, action.signal);
      // The page began to leave while it was being asked, so its answer is about the old document.
      if (pageLoads(action.tab).length > 0) {
        await awaitNewPage(action);
        continue;
      }

      const outcome = "obstacle" in result ? result : await use({ frame, result });
      if ("done" in outcome) return outcome.done;
      last = outcome.obstacle;
      if (last.isUndrawn) showAgain(action.tab);
      const mayHurry =
        count < QUICK_TRIES && (last.outcome === "stale" || last.isOutside || (last.hoverAt && !hasHovered));
      if (last.isFinal || (action.remainingMs === 0 && !mayHurry)) throw new Failure(last);
      // A control may appear under the pointer, and a tooltip goes when the pointer leaves what it explains.
      if (last.hoverAt && !hasHovered) await restPointer(action, frame, last);
      hasHovered ||= last.hoverAt !== undefined;
      if (!mayHurry) await waitForChange(action.call, action.tab, Math.min(action.remainingMs, RECHECK_MS));
    } catch (error) {
      const mayRetry = action.input === inputBefore && action.remainingMs > 0;
      if (mayRetry && isDetachment(error)) await reattach(action.call, action.tab);
      else if (!mayRetry || !isNavigated(error)) throw error;
    }
  }
}

function failureOf(miss: Miss, action: Action): Failure {
  if (action.input === "none") action.facts.path = undefined;
  return new Failure(miss);
}

export function whenReady<Details extends object>(
  action: Action,
  attempt: Attempt<Details>,
): Promise<Readied<Details>> {
  return withReady(action, attempt, async (readied) => ({ done: readied }));
}

/** A guard that will get no input must not stay in the person's way. */
export async function standDown({ call }: Action, frame: Frame): Promise<void> {
  await callFrame(call, frame, "end_guard", {});
}
