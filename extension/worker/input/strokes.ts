// Which strokes type a text. Most text goes in whole, with its last character as a real key: a field that keeps its
// own count of keys gives itself away in the read-back, and then gets every key.
import type { Field } from "../../../shared/protocol/input.ts";
import type { Stroke } from "./keyboard.ts";
import { GO_TO_END, keyForCharacter, parseChord, SELECT_ALL } from "./keys.ts";

/** Longer text is never typed key by key at a person's pace, and far shorter text is all that a mask takes. */
const MAX_PACED = 2000;
const MAX_MASKED = 100;
const BACKSPACE = parseChord("Backspace");
/** Changes nothing, but wakes a page that looks at its field only when a key comes up. */
const NUDGE = parseChord("Shift");

export interface Plan {
  strokes: Stroke[];
  /** `together` in one burst, `apart` with a look at the focus after each, `echoed` waiting for each to show. */
  spacing: "together" | "apart" | "echoed";
}

const graphemes = new Intl.Segmenter();

function keyOrText(character: string): Stroke {
  // Enter and Tab would do more than type, and a key carries one UTF-16 unit.
  return character.length === 1 && /\P{Cc}/u.test(character)
    ? { held: [], key: keyForCharacter(character) }
    : character;
}

function keyByKey(text: string): Stroke[] {
  return Array.from(graphemes.segment(text), ({ segment }) => keyOrText(segment));
}

function wholeThenKey(text: string): Stroke[] {
  const last = graphemes.segment(text).containing(text.length - 1)?.segment ?? "";
  const key = keyOrText(last);
  return typeof key === "string" ? [text, NUDGE] : [text.slice(0, -last.length), key].filter(Boolean);
}

function strokesAtOnce({ kind, replaces }: Field, text: string, isDeafToKeys: boolean): Stroke[] {
  if (text === "") return [replaces ? BACKSPACE : NUDGE];
  // After a key, Chrome holds the page's tasks for a frame.
  if (isDeafToKeys) return [text];
  // An editor closes brackets and applies shortcuts for a key, and half of a number may be no number.
  return kind === "editor" || kind === "number" ? [text, NUDGE] : wholeThenKey(text);
}

export function planTyping(field: Field, text: string, { isPaced = false, isDeafToKeys = false }): Plan {
  const { kind, replaces, boxes, isAmongFrames } = field;
  if (boxes) {
    const keys = keyByKey(text);
    const leftOver = boxes.slice(keys.length, boxes.lastIndexOf(true) + 1);
    const clearing = leftOver.map((isFull) => (isFull ? BACKSPACE : NUDGE));
    return { strokes: keys.length + clearing.length > 0 ? [...keys, ...clearing] : [NUDGE], spacing: "echoed" };
  }
  // An editor keeps its own selection, which only real keys move.
  const start = kind === "editor" ? [replaces ? SELECT_ALL : GO_TO_END] : [];
  if (isPaced && text !== "" && text.length <= MAX_PACED)
    return { strokes: [...start, ...keyByKey(text)], spacing: "apart" };
  // What the field holds must stay, so a mask would get no second try.
  const mayMeetMask = kind === "line" && !replaces && text.length <= MAX_MASKED && /^[^\p{L}]*\d[^\p{L}]*$/u.test(text);
  if (mayMeetMask) return { strokes: keyByKey(text), spacing: "echoed" };
  const strokes = [...start, ...strokesAtOnce(field, text, isDeafToKeys)];
  return { strokes, spacing: isAmongFrames ? "apart" : "together" };
}

/** For a field that did not take its text whole. */
export function planRetyping({ replaces }: Field, text: string): Plan | undefined {
  if (!replaces || text === "" || text.length > MAX_MASKED) return undefined;
  return { strokes: [SELECT_ALL, BACKSPACE, ...keyByKey(text)], spacing: "echoed" };
}
