// What a page would hear of typing. Only the debugger can list a page's listeners.
import { z } from "zod";
import { perOwner } from "../../../shared/per-owner.ts";
import type { Frame } from "../page/frames.ts";
import { sendRaw } from "./connection.ts";

/** A mask may wait for the focus before it listens. */
const KEY_EVENTS = new Set(["keydown", "keypress", "keyup", "beforeinput", "textInput", "focus", "focusin"]);
const EDIT_EVENTS = new Set(["input", "change", "select", "selectionchange", "blur", "focusout"]);

const evaluated = z.object({ result: z.object({ objectId: z.string() }) });
const listed = z.object({ listeners: z.array(z.object({ type: z.string() })) });

const rootsOf = perOwner(({ tab }: Frame): Promise<string[]> => {
  const idOf = async (expression: string): Promise<string> =>
    evaluated.parse(await sendRaw(tab, "Runtime.evaluate", { expression })).result.objectId;
  return Promise.all(["window", "document"].map(idOf));
});

/** `input` is a page that hears of a field's new text, but of no key. */
export type Hearing = "keys" | "input" | "nothing";

/** For a tab's top document, outside shadow roots. A page that cannot be asked is taken to listen to keys. */
export async function hearingOf(frame: Frame): Promise<Hearing> {
  async function typesAt(objectId: string): Promise<string[]> {
    const answer = await sendRaw(frame.tab, "DOMDebugger.getEventListeners", { objectId, depth: -1 });
    return listed.parse(answer).listeners.map(({ type }) => type);
  }
  try {
    const types = (await Promise.all((await rootsOf(frame)).map(typesAt))).flat();
    if (types.some((type) => KEY_EVENTS.has(type))) return "keys";
    return types.some((type) => EDIT_EVENTS.has(type)) ? "input" : "nothing";
  } catch {
    return "keys";
  }
}
