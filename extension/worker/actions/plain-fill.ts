// Typing on a page that listens to no key, edit or move of the focus. It cannot tell keys from text that is inserted in
// the page itself, which takes one trip and cannot go astray.
import type { ReadBack } from "../../../shared/protocol/input.ts";
import { hasPlaceholder } from "../../../shared/secrets/placeholder.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import type { Action } from "../chain/action.ts";
import { hasHadInput } from "../chain/effects.ts";
import { isPaced } from "../input/pace.ts";
import { callElement, topFrame } from "../page/frames.ts";
import { isDeaf, noteStillDeaf } from "./hearing.ts";
import { noteReadied } from "./ready.ts";

const PLAIN_TEXT = /^\P{Cc}{1,1000}$/u;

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
  if (!hasHadInput(frame) || !(await isDeaf(action.call, frame)) || frame.closed.aborted) return undefined;
  action.input = "sent";
  const params = { text, clear, next: action.next()?.target };
  const request = { query: { target, forInput: true }, method: "fill", params } as const;
  const result = (await callElement(action.call, frame, request))?.result;
  if (!result || "obstacle" in result || !result.readBack) {
    action.input = "none";
    return undefined;
  }
  noteReadied(action, { frame, result }, { isFirst: true });
  action.effects.follow(frame, false);
  if (!result.hasChangedPage) noteStillDeaf(frame);
  return result.readBack;
}
