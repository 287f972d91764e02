// Typing on a page that listens to no key. It cannot tell keys from text that is inserted in the page itself, which
// gives it the same trusted input event in one trip, and cannot go astray.
import { perOwner } from "../../../shared/per-owner.ts";
import type { ReadBack } from "../../../shared/protocol/input.ts";
import { hasPlaceholder } from "../../../shared/secrets/placeholder.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import type { Action } from "../chain/action.ts";
import { hasHadInput } from "../chain/effects.ts";
import { requireOrigin } from "../consent/origins.ts";
import { type Hearing, hearingOf } from "../debugger/listeners.ts";
import { isPaced } from "../input/pace.ts";
import { callElement, type Frame, topFrame } from "../page/frames.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { noteReadied } from "./ready.ts";

const PLAIN_TEXT = /^\P{Cc}{1,1000}$/u;
/** The page is asked again unless one field follows another at once. */
const BURST_MS = 5;

const burstIn = perOwner((_frame: Frame): { hearing: Hearing; until: number } => ({ hearing: "keys", until: 0 }));
/** Keys suit any page, so a site that has listened to them once is not asked again. */
const keyedSitesIn = perOwner((_tab: OwnedTab) => new Set<string>());

async function hearingNow({ call, tab }: Action, frame: Frame): Promise<Hearing> {
  if (keyedSitesIn(tab).has(frame.origin)) return "keys";
  if (performance.now() < burstIn(frame).until) return burstIn(frame).hearing;
  await requireOrigin(call, frame.origin);
  const hearing = await hearingOf(frame);
  if (hearing === "keys") keyedSitesIn(tab).add(frame.origin);
  return hearing;
}

/** Undefined if the text must be typed with keys after all. */
export async function fillPlainly(
  action: Action,
  target: Target,
  text: string,
  clear: boolean,
): Promise<ReadBack | undefined> {
  if (isPaced(action) || action.input !== "none" || !PLAIN_TEXT.test(text) || hasPlaceholder(text)) return undefined;
  const frame = await topFrame(action.call, action.tab);
  // Only real input lets a page warn of unsaved work, so a document's first typing uses keys.
  const hearing = hasHadInput(frame) ? await hearingNow(action, frame) : "keys";
  if (hearing === "keys" || frame.closed.aborted) return undefined;
  action.input = "sent";
  const params = { text, clear, isHeard: hearing === "input", next: action.nextTarget?.() };
  const request = { query: { target, forInput: true }, method: "fill", params } as const;
  const result = (await callElement(action.call, frame, request))?.result;
  action.input = "none";
  if (!result || "obstacle" in result || !result.readBack) return undefined;
  noteReadied(action, { frame, result });
  action.input = "sent";
  action.effects.follow(frame, false);
  Object.assign(burstIn(frame), { hearing, until: result.hasChangedPage ? 0 : performance.now() + BURST_MS });
  return result.readBack;
}
