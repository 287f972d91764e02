// Clicks whose proof is a state: `check`, `expand`, and a box that is pressed through its label.
import { originOf } from "../../../shared/origin.ts";
import type { Aim, Toggle } from "../../../shared/protocol/input.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { pause } from "../waiting.ts";
import { performing } from "./pointer.ts";
import { onElement, type Readied, withReady } from "./ready.ts";

/** Long enough for a switch that waits for its server. */
const STATE_MS = 2000;
const RECHECK_MS = 50;

interface Goal {
  target: Target;
  toggle: Toggle;
  wanted: boolean;
}

/** Finds the target anew, and gives it `maxMs` to have the state. One that has gone is noted, and passes. */
async function isSoAgain(action: Action, { target, ...state }: Goal, maxMs: number): Promise<boolean> {
  const deadline = action.elapsedMs + maxMs;
  for (;;) {
    const again = await onElement(action, target, "toggle_state", state, { waitMs: 0, allowInert: true });
    if ("miss" in again) action.note("it has gone, so its new state could not be read");
    if ("miss" in again || ("isSo" in again.result && again.result.isSo)) return true;
    if (action.elapsedMs >= deadline) return false;
    await pause(RECHECK_MS, action.signal);
  }
}

/** With `readsNewPage`, a page of the same site that the press loads must show the state too. */
export async function confirmToggle(
  action: Action,
  frame: Frame,
  goal: Goal,
  { readsNewPage = false } = {},
): Promise<void> {
  const { toggle, wanted } = goal;
  const state = `${wanted ? "not" : "still"} ${toggle}`;
  // A page may show the new state at once, and take it back when its server refuses.
  await action.effects.settle(false);
  action.allow(STATE_MS);
  const { hasCommitted, url } = action.effects;
  if (readsNewPage && hasCommitted && originOf(url) === frame.origin) {
    if (await isSoAgain(action, goal, STATE_MS)) return;
    const causes = "The change was lost, or that is another control, as in the next question of a survey.";
    fail("unknown", `It was pressed, and a page loaded on which it is ${state}. ${causes} Look before repeating it.`);
  }
  // Null if a re-render has replaced it, or the new state has taken it off the page.
  const seen = await callFrame(action.call, frame, "toggled", { toggle, wanted, maxMs: STATE_MS });
  if (seen ?? (await isSoAgain(action, goal, 0))) return;
  fail("rejected", `It was pressed, but is ${state}. Look at what the page did instead.`);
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
  if (clicked) await confirmToggle(action, clicked.frame, { target, toggle, wanted }, { readsNewPage: true });
}
