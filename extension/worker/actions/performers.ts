// What each action does. A performer returns once the action has proved itself, and throws a `Failure` otherwise.
import type { Gesture, Scrolled } from "../../../shared/protocol/input.ts";
import { answerWith } from "../../../shared/protocol/peer.ts";
import type { ActionInput, ActionName } from "../../../shared/verbs/acting.ts";
import type { Action } from "../chain/action.ts";
import { callTop } from "../page/frames.ts";
import { answerDialog } from "./answering.ts";
import { actByCss } from "./by-css.ts";
import { download } from "./downloading.ts";
import { drag } from "./dragging.ts";
import { back, navigate, reload } from "./navigating.ts";
import { aimAt, pointAt } from "./pointer.ts";
import { pressKey } from "./pressing.ts";
import { onElement, whenReady } from "./ready.ts";
import { select } from "./selecting.ts";
import { confirmToggle, setToggle } from "./toggles.ts";
import { typeInto } from "./typing.ts";
import { upload } from "./uploading.ts";
import { waitFor, waitForElement, waitStable } from "./waits.ts";

type Performers = { [Name in ActionName]: (input: ActionInput<Name>, action: Action) => Promise<unknown> };

function pointing(gesture: Gesture): Performers["click"] {
  return async ({ target, button, modifiers }, action) => {
    action.effects.warnOfFileChooser();
    const { frame, result } = await pointAt(action, aimAt(action, target), gesture, { button, modifiers });
    action.prove();
    const isPlainClick = gesture === "click" && (button ?? "left") === "left";
    if (isPlainClick && result.toggles !== undefined) {
      await confirmToggle(action, frame, { target, toggle: "checked", wanted: result.toggles });
    }
  };
}

async function scroll({ target, pages = 1 }: ActionInput<"scroll">, action: Action): Promise<void> {
  const { moved, atEnd }: Scrolled = target
    ? (await whenReady(action, () => onElement(action, target, "scroll_area", { pages }, { forInput: false }))).result
    : await callTop(action.call, action.tab, "scroll_page", { pages });
  const end = pages < 0 ? "top" : "end";
  if (atEnd) action.note(moved ? `reached the ${end}` : `nothing moved: it is at the ${end} already`);
  action.prove();
}

const performers: Performers = {
  click: pointing("click"),
  double_click: pointing("double_click"),
  hover: pointing("move"),
  focus: ({ target }, action) => whenReady(action, (approach) => onElement(action, target, "focus", approach)),
  scroll_to: ({ target }, action) =>
    whenReady(action, () => onElement(action, target, "scroll_to", {}, { forInput: false })),
  scroll,
  type_text: ({ target, text }, action) => typeInto(action, target, text, false),
  clear_and_type: ({ target, text }, action) => typeInto(action, target, text, true),
  select: (input, action) => select(action, input),
  check: ({ target, checked = true }, action) => setToggle(action, target, "checked", checked),
  expand: ({ target, expanded = true }, action) => setToggle(action, target, "expanded", expanded),
  press: ({ key, target }, action) => pressKey(action, key, target),
  drag: ({ from, to }, action) => drag(action, from, to),
  navigate: ({ url }, action) => navigate(action, url),
  back: (_input, action) => back(action),
  reload: (_input, action) => reload(action),
  dialog: ({ accept, text }, action) => answerDialog(action, accept, text),
  wait_for: (input, action) => waitFor(action, input),
  wait_stable: (_input, action) => waitStable(action),
  wait_for_element: (input, action) => waitForElement(action, input),
  dom_click: ({ selector }, action) => actByCss(action, selector),
  dom_fill: ({ selector, text }, action) => actByCss(action, selector, text),
  upload: ({ target, paths }, action) => upload(action, target, [paths].flat()),
  download: ({ target, to }, action) => download(action, target, to),
};

const perform = answerWith<Record<never, never>, Action>(performers);

/** The input has been checked against the verb's contract. */
export async function performByName(verb: string, input: unknown, action: Action): Promise<void> {
  await perform(verb, input, action);
}
