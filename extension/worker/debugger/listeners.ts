// How much a page would hear of typing. Only the debugger can list a page's listeners.
import { z } from "zod";
import { perOwner } from "../../../shared/per-owner.ts";
import type { Frame } from "../page/frames.ts";
import { sendRaw } from "./connection.ts";

export type Hearing = "nothing" | "edits" | "keys";

const KEY_EVENT = /^key(down|press|up)$/;
/** Those of the focus count too: a mask may wait for it, and leaving a field may load a page or open a dialog. */
const EDIT_EVENT = /^((before)?input|textInput|change|select(ionchange)?|focus(in|out)?|blur)$/;

const evaluated = z.object({ result: z.object({ objectId: z.string() }) });
const listed = z.object({ listeners: z.array(z.object({ type: z.string() })) });

const rootsOf = perOwner(({ tab }: Frame): Promise<string[]> => {
  const idOf = async (expression: string): Promise<string> =>
    evaluated.parse(await sendRaw(tab, "Runtime.evaluate", { expression })).result.objectId;
  return Promise.all(["window", "document"].map(idOf));
});

/** For a tab's top document, outside shadow roots. A page that cannot be asked is taken to hear keys. */
export async function hearingOf(frame: Frame): Promise<Hearing> {
  async function typesAt(objectId: string): Promise<string[]> {
    const answer = await sendRaw(frame.tab, "DOMDebugger.getEventListeners", { objectId, depth: -1 });
    return listed.parse(answer).listeners.map(({ type }) => type);
  }
  try {
    const types = (await Promise.all((await rootsOf(frame)).map(typesAt))).flat();
    if (types.some((type) => KEY_EVENT.test(type))) return "keys";
    return types.some((type) => EDIT_EVENT.test(type)) ? "edits" : "nothing";
  } catch {
    return "keys";
  }
}
