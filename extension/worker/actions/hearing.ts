// Whether a page is deaf to typing. Asking costs a trip, so an answer is kept while nothing can have changed.
import { perOwner } from "../../../shared/per-owner.ts";
import { requireOrigin } from "../consent/origins.ts";
import { listensToTyping } from "../debugger/listeners.ts";
import type { Frame } from "../page/frames.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";

/** An answer serves only an action that follows at once. */
const KEPT_MS = 5;

const deafUntil = new WeakMap<Frame, number>();
/** Keys suit any page, so a site that has listened once is not asked again. */
const listeningSitesIn = perOwner((_tab: OwnedTab) => new Set<string>());

export async function isDeaf(call: Call, frame: Frame): Promise<boolean> {
  const { tab, origin } = frame;
  if (listeningSitesIn(tab).has(origin)) return false;
  const isKnown = performance.now() < (deafUntil.get(frame) ?? 0);
  deafUntil.delete(frame);
  if (isKnown) return true;
  await requireOrigin(call, origin);
  const listens = await listensToTyping(frame);
  if (listens) listeningSitesIn(tab).add(origin);
  return !listens;
}

/** For the next action, from one that left the page as it was. */
export function noteStillDeaf(frame: Frame): void {
  deafUntil.set(frame, performance.now() + KEPT_MS);
}
