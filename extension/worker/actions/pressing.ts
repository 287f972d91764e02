// `press`: one key or chord, for a target or for whatever has the focus.
import type { Obstacle } from "../../../shared/protocol/input.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { deliverGesture } from "../input/deliver.ts";
import { countStrokes, sendStrokes } from "../input/keyboard.ts";
import { parseChord } from "../input/keys.ts";
import { hesitate } from "../input/pace.ts";
import { callFrame, topFrame } from "../page/frames.ts";
import { flatten, walkFrames } from "../page/walk.ts";
import { type Attempt, onElement, withReady } from "./ready.ts";

const PAUSE_MS = 200;
const FOCUS_LOST: Obstacle = {
  outcome: "stale",
  message: "The focus moves away whenever the key is about to be pressed.",
};

/** Follows the focus into frames, each of which needs its own origin allowed. */
function whereFocusIs({ call, tab }: Action, strokes: number): Attempt<object> {
  return async () => {
    const root = await walkFrames(
      call,
      { frame: await topFrame(call, tab) },
      (frame, entry) => callFrame(call, frame, "expect_key", { entry, strokes }),
      () => true,
    );
    const innermost = flatten(root).at(-1) ?? root;
    if (innermost.answer?.frames.length !== 0) {
      fail("rejected", "The focus is in a frame that cannot be reached. Give a target.");
    }
    const { path = "", obstacle } = innermost.answer;
    return { frame: innermost.frame, result: { path, ...(obstacle && { obstacle }) } };
  };
}

export async function pressKey(action: Action, key: string, target: Target | undefined): Promise<void> {
  const chord = parseChord(key);
  const strokes = countStrokes([chord]);
  await hesitate(action, PAUSE_MS);
  const attempt: Attempt<object> = target
    ? (approach) => onElement(action, target, "focus", { ...approach, strokes })
    : whereFocusIs(action, strokes);
  await withReady(action, attempt, async ({ frame }) => {
    const arrival = await deliverGesture(action, frame, () => sendStrokes(action, [chord]));
    if (arrival === "none") fail("unknown", "The key was sent, but its page never saw it. Look before repeating it.");
    return arrival === "hit" ? { done: action.prove() } : { obstacle: FOCUS_LOST };
  });
}
