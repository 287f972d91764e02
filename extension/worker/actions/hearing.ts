// Whether a page listens to keys or to edits. Asking costs a trip, so an answer is kept while nothing can have changed.
import { perOwner } from "../../../shared/per-owner.ts";
import { requireOrigin } from "../consent/origins.ts";
import { type Hearing, hearingOf } from "../debugger/listeners.ts";
import type { Frame } from "../page/frames.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";

/** An answer serves only an action that follows at once. */
const KEPT_MS = 5;

const knownIn = perOwner((_frame: Frame): { hearing: Hearing; until: number } => ({ hearing: "keys", until: 0 }));
/** Keys suit any page, so a site that has listened to them once is not asked again. */
const keyedSitesIn = perOwner((_tab: OwnedTab) => new Set<string>());

export async function hearingNow(call: Call, frame: Frame): Promise<Hearing> {
  const { tab, origin, parent } = frame;
  if (parent || keyedSitesIn(tab).has(origin)) return "keys";
  const known = knownIn(frame);
  const isFresh = performance.now() < known.until;
  known.until = 0;
  if (isFresh) return known.hearing;
  await requireOrigin(call, origin);
  const hearing = await hearingOf(frame);
  if (hearing === "keys") keyedSitesIn(tab).add(origin);
  return hearing;
}

/** For the next action, from one that left the page as it was. */
export function keepHearing(frame: Frame, hearing: Hearing): void {
  Object.assign(knownIn(frame), { hearing, until: performance.now() + KEPT_MS });
}
