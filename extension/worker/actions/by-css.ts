// `dom_click` and `dom_fill`, which act by script on the one match of a CSS selector.
import type { CssDeed } from "../../../shared/protocol/input.ts";
import type { Action } from "../chain/action.ts";
import { callFrame, topFrame } from "../page/frames.ts";
import { fillSecrets } from "../secrets/destinations.ts";
import { type Readied, whenReady } from "./ready.ts";
import { judgeReadBack } from "./typing.ts";

export function readyByCss(action: Action, selector: string, deed: CssDeed): Promise<Readied<object>> {
  return whenReady(action, async () => {
    const frame = await topFrame(action.call, action.tab, "by_css");
    return { frame, result: await callFrame(action.call, frame, "by_css", { selector, deed }) };
  });
}

/** Clicks, or with `given` fills. */
export async function actByCss(action: Action, selector: string, given?: string): Promise<void> {
  const { call } = action;
  const { frame } = await readyByCss(action, selector, { verb: "ready", enabled: true });
  const text = given === undefined ? undefined : await fillSecrets(call, given, frame.origin);
  action.facts.synthetic = true;
  action.input = "sent";
  const readBack = await callFrame(call, frame, "use_css_match", { text });
  action.effects.follow(frame, true);
  judgeReadBack(action, text === given ? readBack : { isTaken: readBack.isTaken });
}
