// `type_text` and `clear_and_type`: ready the field, send strokes past its guard, and judge what it then holds.
import type { Field, Obstacle, ReadBack } from "../../../shared/protocol/input.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { hasHadInput } from "../chain/effects.ts";
import { msSpentAsking } from "../consent/clock.ts";
import { deliver } from "../input/deliver.ts";
import { countStrokes, type Stroke, sendStrokes } from "../input/keyboard.ts";
import { hesitate, isPaced } from "../input/pace.ts";
import { type Plan, planRetyping, planTyping } from "../input/strokes.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { notePassword } from "../secrets/book.ts";
import { fillSecrets } from "../secrets/destinations.ts";
import { isDeafToKeys } from "./hearing.ts";
import { fillPlainly } from "./plain-fill.ts";
import { aimAt, clickOnTheWay } from "./pointer.ts";
import { onElement, standDown, withReady } from "./ready.ts";

const KEY_MS = 110;
const MS_PER_STROKE = 100;
const MS_PER_CHARACTER = 0.2;
/** The browser lays the field out again for each line. */
const MS_PER_LINE = 30;
const MAX_FRUITLESS_ROUNDS = 5;

const CHANGING: Obstacle = { outcome: "stale", message: "It keeps changing before it can be typed into." };
const CUT_SHORT: ReadBack = {
  isTaken: false,
  isGone: true,
  hint: "It went away or lost the focus before the text was complete.",
};

interface Job {
  action: Action;
  frame: Frame;
  field: Field;
  text: string;
}

/** How many of the strokes are whole among the first `taken` that the guard counted. */
function wholeStrokes(strokes: Stroke[], taken: number): number {
  let left = taken;
  const cut = strokes.findIndex((stroke) => {
    left -= countStrokes([stroke]);
    return left < 0;
  });
  return cut < 0 ? strokes.length : cut;
}

/** Sends the strokes, picking up after any that the guard swallowed. Undefined if the field went before it took one. */
async function strike({ action, frame, text }: Job, { strokes, spacing }: Plan): Promise<ReadBack | undefined> {
  action.extend(strokes.length * MS_PER_STROKE);
  let done = 0;
  for (let fruitless = 0; fruitless < MAX_FRUITLESS_ROUNDS;) {
    const batch = strokes.slice(done, spacing === "together" ? undefined : done + 1);
    const isLast = done + batch.length === strokes.length;
    const question = {
      strokes: countStrokes(batch),
      text: isLast ? text : undefined,
      awaitsEcho: spacing === "echoed",
      next: action.next()?.target,
    };
    const { answer } = await deliver(
      action,
      () => sendStrokes(action, batch),
      (now) => callFrame(action.call, frame, "typed", { ...question, now }),
    );
    if (answer.wasPasted) action.facts.synthetic = true;
    if (answer.readBack) return answer.readBack;
    const progress = wholeStrokes(batch, answer.taken);
    done += progress;
    fruitless = progress === 0 ? fruitless + 1 : 0;
    await hesitate(action, KEY_MS);
    if (!(await callFrame(action.call, frame, "resume_typing", {}))) break;
  }
  await standDown(action, frame);
  return done === 0 ? undefined : CUT_SHORT;
}

async function typeWithKeys(job: Job, mayDoWithout: boolean): Promise<ReadBack | undefined> {
  const { action, frame, field, text } = job;
  const manner = { isPaced: isPaced(action), isDeafToKeys: mayDoWithout && (await isDeafToKeys(action.call, frame)) };
  const first = await strike(job, planTyping(field, text, manner));
  const retyping = first?.mayRetype && !first.isTaken && !isPaced(action) && planRetyping(field, text);
  if (!retyping || !(await callFrame(action.call, frame, "resume_typing", { fromScratch: true }))) return first;
  return (await strike(job, retyping)) ?? first;
}

function takesKeys({ kind }: Field): boolean {
  return kind !== "picker" && kind !== "relay";
}

async function enter(job: Job, isSecret: boolean): Promise<ReadBack | undefined> {
  const { action, frame, field, text } = job;
  action.extend(text.length * MS_PER_CHARACTER + text.split("\n").length * MS_PER_LINE);
  const mayDoWithoutKeys = field.mayDoWithoutKeys === true && hasHadInput(frame) && !isPaced(action);
  action.effects.follow(frame, false);
  if (takesKeys(field) && !isSecret) return typeWithKeys(job, mayDoWithoutKeys);
  action.input = "sent";
  if (!takesKeys(field)) action.facts.synthetic = true;
  // The debugger sends keys to whichever frame has the focus by then, and that could be another origin's.
  const readBack = await callFrame(action.call, frame, field.kind === "picker" ? "set_picker" : "insert", { text });
  return isSecret ? { ...readBack, shows: undefined } : readBack;
}

/** What is wrong with a text for its field, where that is plain before anything is typed. */
function misfitOf({ kind, boxes }: Field, text: string): string | undefined {
  if (kind !== "lines" && kind !== "editor" && kind !== "relay" && text.includes("\n")) {
    return 'It holds one line, and the text has a line break. To submit, follow with api.press("Enter").';
  }
  const isTooLong = boxes && [...text].length > boxes.length;
  return isTooLong ? `It has ${boxes.length} boxes, for one character each. Leave out any separators.` : undefined;
}

export function judgeReadBack(action: Action, { isTaken, shows, hint }: ReadBack): void {
  const holds = shows === undefined ? undefined : `it holds ${JSON.stringify(shows)}`;
  if (!isTaken) fail("rejected", `The field did not take the text${holds ? `: ${holds}` : ""}. ${hint ?? ""}`.trim());
  for (const note of [holds, hint]) if (note) action.note(note);
  action.prove();
}

export async function typeInto(action: Action, target: Target, given: string, clear: boolean): Promise<void> {
  const { call } = action;
  const plain = await fillPlainly(action, target, given, clear);
  if (plain && (plain.isTaken || !(plain.mayRetype || plain.isGone))) return judgeReadBack(action, plain);
  const state = { clear: clear || plain !== undefined, clicked: false };
  let mayStartOver = true;
  /** A cell that swaps its text for an editor no longer has the name that it was given by. */
  let editor: string | null = null;

  /** Undefined if the field must be found and readied again. */
  async function attempt(frame: Frame, field: Field): Promise<ReadBack | undefined> {
    if (field.kind === "closed" || (isPaced(action) && !state.clicked && takesKeys(field))) {
      await clickOnTheWay(action, aimAt(action, editor ?? target));
      if (field.kind === "closed") editor = await callFrame(call, frame, "opened_editor", {});
      state.clicked = true;
      return undefined;
    }
    if (field.isPassword) notePassword(call.session, given);
    const askedMs = msSpentAsking(call.session);
    const filled = await fillSecrets(call, given, frame.origin);
    const isSecret = filled !== given;
    // The page may have changed while the person was deciding.
    if (isSecret && msSpentAsking(call.session) !== askedMs) return undefined;
    const text = filled.replace(/\r\n?/g, "\n");
    const misfit = misfitOf(field, text);
    if (misfit) {
      await standDown(action, frame);
      fail("rejected", misfit);
    }

    const readBack = await enter({ action, frame, field, text }, isSecret);
    // A full code is often submitted at once, and the next action must wait for that.
    if (field.boxes) action.effects.follow(frame, true);
    if (!(readBack?.isGone && field.replaces && mayStartOver)) return readBack;
    // A page that comes to life late may draw its form anew, without what was typed.
    mayStartOver = false;
    state.clear = true;
    return undefined;
  }

  const readBack = await withReady<Field, ReadBack>(
    action,
    (approach) => onElement(action, editor ?? target, "field", { ...approach, ...state }),
    async ({ frame, result }) => {
      const done = await attempt(frame, result);
      return done ? { done } : { obstacle: CHANGING };
    },
  );
  judgeReadBack(action, readBack);
}
