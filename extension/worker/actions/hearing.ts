// Whether a page listens to keys or to edits. Asking costs a trip, so an answer is kept while nothing can have changed.
import { perOwner } from "../../../shared/per-owner.ts";
import type { Action } from "../chain/action.ts";
import { requireOrigin } from "../consent/origins.ts";
import { type Hearing, hearingOf } from "../debugger/listeners.ts";
import type { Frame } from "../page/frames.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";

/** An answer serves only an action that follows at once. */
const KEPT_MS = 5;
const ASKING_VERBS = new Set(["type_text", "clear_and_type", "select"]);

interface Known {
  hearing: Hearing;
  until: number;
  /** Settles when an early question has been answered. */
  asking?: Promise<void>;
}

const knownIn = perOwner((_frame: Frame): Known => ({ hearing: "keys", until: 0 }));
/** Keys suit any page, so a site that has listened to them once is not asked again. */
const keyedSitesIn = perOwner((_tab: OwnedTab) => new Set<string>());

function isTakenToHearKeys({ tab, parent, origin }: Frame): boolean {
  return parent !== undefined || keyedSitesIn(tab).has(origin);
}

async function ask({ call }: Action, frame: Frame): Promise<Hearing> {
  await requireOrigin(call, frame.origin);
  const hearing = await hearingOf(frame);
  if (hearing === "keys") keyedSitesIn(frame.tab).add(frame.origin);
  return hearing;
}

export async function hearingNow(action: Action, frame: Frame): Promise<Hearing> {
  const known = knownIn(frame);
  await known.asking;
  if (isTakenToHearKeys(frame)) return "keys";
  const isFresh = performance.now() < known.until;
  known.until = 0;
  return isFresh ? known.hearing : ask(action, frame);
}

/** For the next action, from one that is sure that the page has not changed its listeners. */
export function keepHearing(frame: Frame, hearing: Hearing): void {
  Object.assign(knownIn(frame), { hearing, until: performance.now() + KEPT_MS });
}

/** Once a click has arrived. The page answers when its handlers have run, which is enough unless they put work off. */
export function askHearingAhead(action: Action, frame: Frame): void {
  if (!ASKING_VERBS.has(action.next()?.verb ?? "") || isTakenToHearKeys(frame)) return;
  knownIn(frame).asking = Promise.all([ask(action, frame), action.effects.handled()]).then(
    ([hearing, aftermath]) => (aftermath?.wasPrompt ? keepHearing(frame, hearing) : undefined),
    // The action that needs to know will ask, and meet the same fault.
    () => undefined,
  );
}
