// One piece of typing, in the page: it keeps the focus and the caret in the field, and counts the strokes that arrive.

import type { ReadBack } from "../../../shared/protocol/input.ts";
import type { Found } from "../locate/found.ts";
import { queuedTasksRun } from "../queued-tasks.ts";
import { look } from "../tree/look.ts";
import { readBackOf, textIn, tidyLines } from "./field-text.ts";
import { boxesFrom, isField, isNative, type Native } from "./fields.ts";
import { giveFocus, hasFocus, KeyGuard } from "./keys.ts";
import { pasteInstead } from "./pasting.ts";
import { firstBlankIn, isBlankMask, isFaithful, UNDRAWN } from "./read-back.ts";
import { follow } from "./successor.ts";
import { pageTurn } from "./timing.ts";

const GONE: ReadBack = { isTaken: false, isGone: true, hint: "It was taken off the page." };

/** The end of what has been filled in, which in a mask comes before its blanks. */
function moveCaretToEnd(field: HTMLElement): void {
  const blanks = isNative(field) && field.selectionStart !== null ? firstBlankIn(field.value) : undefined;
  if (isNative(field) && blanks !== undefined) field.setSelectionRange(blanks, blanks);
  else getSelection()?.modify("move", "forward", "documentboundary");
}

export class Typist {
  /** Whether the text takes the place of what the field holds. */
  readonly replaces: boolean;
  /** Whether that was asked for. */
  readonly clears: boolean;
  wasPasted = false;
  readonly #found: Found;
  readonly #latest: () => HTMLElement | undefined;
  /** What must still be there, ahead of the typed text. */
  readonly #kept: string;
  #field: HTMLElement;
  #boxes: HTMLInputElement[] | undefined;
  #guard: KeyGuard | undefined;
  /** Those taken under earlier guards. */
  #earlierStrokes = 0;
  /** The text as the last stroke left it, before the page's own handlers ran. */
  #lastSeen = "";

  constructor(found: Found, field: HTMLElement, clear: boolean) {
    this.clears = clear;
    this.#found = found;
    this.#field = field;
    this.#boxes = boxesFrom(field);
    this.#latest = follow(field, (copy): copy is HTMLElement => isField(copy) && this.#holdsTyping(copy));
    const before = clear || this.#boxes ? "" : textIn(field);
    // An editor with no text may yet hold a picture.
    this.replaces = clear || (isNative(field) && (before === "" || isBlankMask(before)));
    this.#kept = this.replaces ? "" : before;
  }

  /** The field, or the copy that a re-render has put in its place. */
  get field(): HTMLElement {
    const latest = this.#latest() ?? this.#field;
    if (latest !== this.#field) this.#boxes = boxesFrom(latest);
    this.#field = latest;
    return latest;
  }

  get text(): string {
    const { field } = this;
    return this.#boxes?.map((box) => box.value).join("") ?? textIn(field);
  }

  /** Focuses the field that the next stroke is for, and says whether that worked. */
  focus(): boolean {
    const field = this.#fieldFor(this.#strokesTaken());
    if (!field) return false;
    if (hasFocus(field)) return true;
    if (!giveFocus(field)) return false;
    // A field that selects its text on focus would lose it to the next stroke.
    if (this.#strokesTaken() > 0 && isNative(field) && !field.selectionStart) moveCaretToEnd(field);
    return true;
  }

  startOver(): void {
    this.#guard = undefined;
    this.#earlierStrokes = 0;
  }

  guardStrokes(): void {
    this.#earlierStrokes = this.#strokesTaken();
    if (this.#earlierStrokes === 0 && !this.replaces && isNative(this.#field)) moveCaretToEnd(this.#field);
    const holdsFocus = (stroke: number): boolean => this.#holdsFocus(this.#earlierStrokes + stroke);
    const guard = new KeyGuard((stroke) => this.#admit(this.#earlierStrokes + stroke), { holdsFocus });
    if (isNative(this.#field)) guard.on(["input"], () => (this.#lastSeen = this.text));
    else guard.on(["beforeinput"], (event) => (this.wasPasted ||= pasteInstead(event, this.#field)));
    // Keys that went to another frame would be beyond this guard.
    guard.on(["blur"], ({ target }) => target === window && queueMicrotask(() => this.focus()));
    this.#guard = guard;
  }

  /** Waits for that many strokes, or with `now` for no more, and says how many of them the field got. */
  async awaitStrokes(strokes: number, now: boolean, signal: AbortSignal): Promise<number> {
    const guard = this.#guard;
    if (!guard) return 0;
    guard.claim(signal);
    // A mask may put its work off until the next task.
    const end = async (handlersAreOver: boolean): Promise<void> => {
      if (guard.finished < strokes) return;
      await pageTurn({ handlersAreOver });
      if (guard.endsInText) await queuedTasksRun();
      guard.conclude();
    };
    guard.onStroke = () => end(false);
    if (now) guard.conclude();
    else end(true);
    await guard.arrival;
    return guard.taken;
  }

  /** The pieces in which `insert` takes a text. */
  piecesOf(text: string): string[] {
    return this.#boxes ? [...text] : [text];
  }

  /** Types by script, in one task with the check of the focus. */
  insert(piece: string): boolean {
    this.#guard?.conclude();
    if (!this.focus()) return false;
    if (this.replaces) document.execCommand("selectAll");
    else moveCaretToEnd(this.#field);
    const note = (): unknown => (this.#lastSeen = this.text);
    addEventListener("input", note, { capture: true });
    const isInserted = document.execCommand("insertText", false, piece);
    removeEventListener("input", note, { capture: true });
    if (isInserted) this.#earlierStrokes++;
    return isInserted;
  }

  readBack(text: string): ReadBack {
    const { field, text: shown } = this;
    const wasSwept = text !== "" && this.#lastSeen === text && (shown === "" || !field.isConnected);
    if (wasSwept && this.#takesCode(text)) return { isTaken: true, hint: "The page took the code away at once." };
    if (!field.isConnected) return GONE;
    if (this.#boxes) return { ...readBackOf(field, text, shown), mayRetype: false, hint: undefined };
    const readBack = readBackOf(field, this.#wanted(text, shown), shown);
    // Whatever emptied it has seen the whole text, and may have acted on it.
    return wasSwept ? { ...readBack, mayRetype: false } : readBack;
  }

  #wanted(text: string, shown: string): string {
    if (isNative(this.#field) || this.#kept === "") return this.#kept + text;
    // What space an editor's old text ended in is not known, and nor are the lines that it has not drawn.
    const [tail, isPartial] = [tidyLines(text), (this.#kept + shown).includes(UNDRAWN)];
    if (isPartial && shown.endsWith(tail)) return shown;
    return this.#kept + (shown.charAt(this.#kept.length).match(/\s/)?.[0] ?? "") + tail;
  }

  /** Such a field is often submitted and emptied as its last character arrives. */
  #takesCode(text: string): boolean {
    const field = this.#field;
    if (this.#boxes) return text.length === this.#boxes.length;
    return (
      isNative(field) && text.length > 1 && (field.autocomplete === "one-time-code" || field.maxLength === text.length)
    );
  }

  /** Only what has been typed so far tells a field's copy from its neighbours. */
  #holdsTyping(copy: HTMLElement): boolean {
    const held = (boxesFrom(copy) ?? [copy]).map(textIn).join("");
    return this.#lastSeen !== "" && isFaithful(this.#lastSeen, held);
  }

  #strokesTaken(): number {
    return this.#earlierStrokes + (this.#guard?.taken ?? 0);
  }

  #fieldFor(stroke: number): HTMLElement | undefined {
    const field = look(() => this.field);
    return this.#boxes ? this.#boxes[stroke] : field;
  }

  #holdsFocus(stroke: number): boolean {
    const field = this.#fieldFor(stroke);
    return field !== undefined && hasFocus(field);
  }

  #admit(stroke: number): boolean {
    const field = this.#fieldFor(stroke);
    if (!field || !hasFocus(field)) return false;
    // Typing may rightly change the name of a field or of its row.
    if (stroke === 0 && this.#found.element === field && !this.#found.stillMatches()) return false;
    if (isNative(field)) this.#placeCaret(field, stroke);
    return true;
  }

  /** This is done as late as it can be, since a page may move the caret some time after the focus comes. */
  #placeCaret(field: Native, stroke: number): void {
    if (this.#boxes || (this.replaces && stroke === 0)) {
      if (field.value !== "" || field.validity.badInput) field.select();
      return;
    }
    // After inserted text, the browser puts the caret by where it was before the first of these moves.
    if (!this.replaces && stroke <= 1) moveCaretToEnd(field);
  }
}
