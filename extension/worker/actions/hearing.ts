// Whether a page is deaf to typing, or to keys. Asking costs a trip, so an answer is kept while it must still hold.
import { perOwner } from "../../../shared/per-owner.ts";
import { requireOrigin } from "../consent/origins.ts";
import { type Hearing, hearingOf } from "../debugger/listeners.ts";
import type { Frame } from "../page/frames.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";

/** An answer serves only an action that follows at once. */
const KEPT_MS = 5;

const deafUntil = new WeakMap<Frame, number>();
/** Keys suit any page, so a site that has listened once is taken to go on listening. */
const listeningSitesIn = perOwner((_tab: OwnedTab) => new Map<string, Hearing>());

async function ask(call: Call, frame: Frame): Promise<Hearing> {
  await requireOrigin(call, frame.origin);
  const hearing = await hearingOf(frame);
  if (hearing !== "nothing") listeningSitesIn(frame.tab).set(frame.origin, hearing);
  return hearing;
}

export async function isDeaf(call: Call, frame: Frame): Promise<boolean> {
  if (listeningSitesIn(frame.tab).has(frame.origin)) return false;
  const isKnown = performance.now() < (deafUntil.get(frame) ?? 0);
  deafUntil.delete(frame);
  return isKnown || (await ask(call, frame)) === "nothing";
}

/** Ask once the field has the focus, since that is when a mask may start to listen. */
export async function isDeafToKeys(call: Call, frame: Frame): Promise<boolean> {
  return listeningSitesIn(frame.tab).get(frame.origin) !== "keys" && (await ask(call, frame)) !== "keys";
}

/** For the next action, from one that left the page as it was. */
export function noteStillDeaf(frame: Frame): void {
  deafUntil.set(frame, performance.now() + KEPT_MS);
}
