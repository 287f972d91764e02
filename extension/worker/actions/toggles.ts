// Clicks whose proof is a state: `check`, `expand`, and a box that is pressed through its label.
import { originOf } from "../../../shared/origin.ts";
import type { Aim, Toggle } from "../../../shared/protocol/input.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { performing } from "./pointer.ts";
import { onElement, type Readied, withReady } from "./ready.ts";

/** Long enough for a switch that waits for its server. */
const STATE_MS = 2000;

export async function confirmToggle(
  action: Action,
  frame: Frame,
  target: Target,
  toggle: Toggle,
  wanted: boolean,
): Promise<void> {
  // A page may show the new state at once, and take it back when its server refuses.
  await action.effects.settle(false);
  action.allow(STATE_MS);
  const { hasCommitted, url } = action.effects;
  const isReloaded = hasCommitted && originOf(url) === frame.origin;
  const seen = isReloaded ? null : await callFrame(action.call, frame, "toggled", { toggle, wanted, maxMs: STATE_MS });
  if (seen === null) {
    // A re-render or a new page has replaced it, or the new state has taken it off the page.
    const again = await onElement(action, target, "toggle_state", { toggle, wanted }, { waitMs: 0, allowInert: true });
    if ("miss" in again) return action.note("it has gone, so its new state could not be read");
    if ("isSo" in again.result && again.result.isSo) return;
  }
  if (!seen) {
    fail(
      "rejected",
      `It was pressed, but is ${wanted ? "not" : "still"} ${toggle}. Look at what the page did instead.`,
    );
  }
}

/** Undefined if it is as wanted already. */
function clickUnlessSo(
  action: Action,
  target: Target,
  toggle: Toggle,
  wanted: boolean,
): Promise<Readied<Aim> | undefined> {
  const click = performing(action, "click");
  return withReady<Aim | { isSo: true }, Readied<Aim> | undefined>(
    action,
    (approach) => onElement(action, target, "aim_toggle", { ...approach, gesture: "click", toggle, wanted }),
    async ({ frame, result }) => ("isSo" in result ? { done: undefined } : click({ frame, result })),
  );
}

export async function setToggle(action: Action, target: Target, toggle: Toggle, wanted: boolean): Promise<void> {
  let clicked = await clickUnlessSo(action, target, toggle, wanted);
  if (!clicked) return;
  // A partly ticked box goes to whichever state its page likes, and may need a second click.
  if (clicked.result.isMixed) {
    await action.effects.handled();
    clicked = await clickUnlessSo(action, target, toggle, wanted);
  }
  action.prove();
  if (clicked) await confirmToggle(action, clicked.frame, target, toggle, wanted);
}
