// Choosing in a dropdown that the page draws, as a person would: open it, narrow it, click, and close it.
import type { Choice, Obstacle, OptionSearch, Uptake } from "../../../shared/protocol/input.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { firstFew } from "../../../shared/wording.ts";
import { type Action, Failure, fail } from "../chain/action.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { type Aimer, clickOnTheWay, pointAt } from "./pointer.ts";
import { pressKey } from "./pressing.ts";
import { onElement, whenReady, withReady } from "./ready.ts";
import { typeInto } from "./typing.ts";

const TAKEN_MS = 2000;
const CLOSING_MS = 3000;
const LISTED_BUTTONS = 6;
const LOOK_AGAIN: Obstacle = { outcome: "stale", message: "Its list keeps changing. Try again." };

const NOTES: Partial<Record<Uptake, string>> = {
  command: "it is a command, so there was no choice to read back",
  gone: "it has gone, so its choice could not be read back",
};

class Choosing {
  readonly #action: Action;
  readonly #target: Target;
  readonly #frame: Frame;
  #isOpen: boolean;
  #confirmers: string[] = [];

  constructor(action: Action, target: Target, frame: Frame, isOpen: boolean) {
    this.#action = action;
    this.#target = target;
    this.#frame = frame;
    this.#isOpen = isOpen;
  }

  /** Gives what came of the click, or undefined if the option was chosen already. */
  async choose(choice: Choice): Promise<Uptake | undefined> {
    const action = this.#action;
    if (!this.#isOpen) await this.#clickOpener();
    if (await this.#find(choice)) return undefined;
    const aimer: Aimer = (gesture) => async (approach) => ({
      frame: this.#frame,
      result: await callFrame(action.call, this.#frame, "aim_option", { ...approach, gesture, choice }),
    });
    await pointAt(action, aimer, "click");
    action.prove();
    // A page may show the choice at once, and take it back when its server refuses.
    await action.effects.settle(false);
    const uptake = await this.uptake(TAKEN_MS);
    if (uptake !== "gone") return uptake;
    const again = await onElement(action, this.#target, "same_dropdown", {}, { waitMs: 0, allowInert: true });
    return "miss" in again ? uptake : this.uptake(TAKEN_MS);
  }

  async uptake(maxMs: number, atRest = false): Promise<Uptake> {
    this.#action.allow(atRest ? CLOSING_MS : maxMs);
    const state = await callFrame(this.#action.call, this.#frame, "option_taken", { maxMs, atRest });
    this.#isOpen = state.isOpen;
    this.#confirmers = state.confirmers;
    return state.uptake;
  }

  /** The buttons that may be needed to apply the last choice, as a list to show. Empty if there are none. */
  get confirmers(): string {
    return firstFew(
      this.#confirmers.map((name) => JSON.stringify(name)),
      LISTED_BUTTONS,
    );
  }

  /** Closes the list, unless that could cancel the choice, and gives what has become of the choice. */
  async finish(choice: Choice, uptake: Uptake): Promise<Uptake> {
    if (this.confirmers) await this.uptake(0, true);
    if (this.confirmers) {
      fail(
        "unknown",
        `${JSON.stringify(choice.wanted)} is marked in the list, but the control does not show it. The list is left open. If one of its buttons applies the choice, click that: ${this.confirmers}.`,
      );
    }
    if (!(await this.close())) return uptake;
    if (uptake === "missing") return this.uptake(0);
    // A page may save the choice as its list closes. Opening it again to read the mark could undo that.
    await this.#action.effects.settle(false);
    let closed = await this.uptake(TAKEN_MS);
    if (closed === "marked" && !this.#isOpen) closed = await this.uptake(0, true);
    const wasUndone = closed === "missing" || (closed === "marked" && uptake === "taken");
    if (!wasUndone) return closed;
    fail(
      "rejected",
      `${JSON.stringify(choice.wanted)} was chosen, but not kept once the list had closed. If it must be confirmed, use api.click on the control, the option and what confirms it.`,
    );
  }

  /** An open list would be in the next action's way, and some pages save the choice only as it closes. */
  async close(): Promise<boolean> {
    const action = this.#action;
    if (!this.#isOpen) return false;
    action.allow(CLOSING_MS);
    for (;;) {
      const way = await callFrame(action.call, this.#frame, "way_out", {});
      if (!way) return true;
      if (way === "click") await this.#clickOpener();
      else await this.#aside(() => pressKey(action, "Escape", undefined));
    }
  }

  async #clickOpener(): Promise<void> {
    const action = this.#action;
    const frame = this.#frame;
    await clickOnTheWay(action, (gesture) => async (approach) => ({
      frame,
      result: await callFrame(action.call, frame, "aim_opener", { ...approach, gesture }),
    }));
    this.#isOpen = true;
  }

  /** Waits until the option shows, and says whether it is chosen already. */
  #find(choice: Choice): Promise<boolean> {
    const action = this.#action;
    const frame = this.#frame;
    let mayFilter = true;
    return withReady<OptionSearch, boolean>(
      action,
      async () => ({ frame, result: await callFrame(action.call, frame, "find_option", { choice, mayFilter }) }),
      async ({ result }) => {
        if (result.state === "shut") await this.#clickOpener();
        else if (result.state === "unfiltered") {
          mayFilter = false;
          await this.#aside(() => typeInto(action, result.filter, choice.wanted, true));
        } else return { done: result.state === "chosen" };
        return { obstacle: LOOK_AGAIN };
      },
    );
  }

  /** Runs another verb as a step of this one, which it neither proves nor writes into the record. */
  async #aside(step: () => Promise<void>): Promise<void> {
    const { facts, input } = this.#action;
    const { path, note } = facts;
    try {
      await step();
    } finally {
      Object.assign(facts, { path, note });
      this.#action.input = input === "none" ? "sent" : input;
    }
  }
}

function judge(action: Action, { wanted }: Choice, uptake: Uptake): void {
  if (uptake === "missing") {
    fail(
      "rejected",
      `${JSON.stringify(wanted)} was clicked, but the control does not show it as chosen. Look at the page.`,
    );
  }
  const note = NOTES[uptake];
  if (note) action.note(note);
}

export async function chooseInDropdown(action: Action, target: Target, choices: Choice[]): Promise<void> {
  if (choices.length === 0) fail("rejected", "Only a native list can be emptied. Click what removes each choice.");
  const { frame, result } = await whenReady(action, () => onElement(action, target, "dropdown", { choices }));
  const choosing = new Choosing(action, target, frame, result.isOpen);
  // A list that was open is left open, since it may have a button that applies the choice.
  const close = async (): Promise<boolean> => !result.isOpen && choosing.close();

  /** The last option that was clicked, until it has been judged. */
  let last: { choice: Choice; uptake: Uptake } | undefined;
  for (const [index, choice] of choices.entries()) {
    if (action.input === "proved") action.input = "sent";
    const uptake = await choosing.choose(choice).catch(async (error: unknown) => {
      if (error instanceof Failure && /^(not_found|disabled)$/.test(error.outcome)) await close();
      throw error;
    });
    if (uptake) last = { choice, uptake };
    if (index < choices.length - 1 && uptake !== "missing") continue;
    if (last) judge(action, last.choice, result.isOpen ? last.uptake : await choosing.finish(last.choice, last.uptake));
    else await close();
    last = undefined;
  }
  if (result.isOpen && choosing.confirmers) action.note(`the open list may need a click on ${choosing.confirmers}`);
}
