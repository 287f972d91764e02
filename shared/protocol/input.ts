// What acting asks of a document. Input itself goes through the debugger; the page readies it and watches it arrive.
import type { ElementFacts } from "../teach/recording.ts";
import type { Target } from "../verbs/target.ts";
import type { ChildFrame, Entry, Point } from "./page.ts";

/** For an action's last question: the target of the action after it, which the page may look up in the meantime. */
interface Ahead {
  next?: Target;
}

export interface Obstacle {
  outcome: "disabled" | "covered" | "stale" | "rejected" | "not_found" | "ambiguous";
  message: string;
  /** Waiting will not help. */
  isFinal?: boolean;
  /** Resting the pointer here may help. */
  hoverAt?: Point;
  /** It lies in a document around the target's. */
  isOutside?: boolean;
  /** The document has had no frame. */
  isUndrawn?: boolean;
}

export type Ready<Details = object> = { path: string; facts?: ElementFacts } & ({ obstacle: Obstacle } | Details);

/** `lost`: the press reached the element but its click did not. `none`: this document saw nothing. */
export type Arrival = "hit" | "swallowed" | "lost" | "none";

export type Gesture = "move" | "down" | "click" | "double_click";

export interface Approach {
  /** From 0. Later attempts scroll less, so that a page is not kept jumping. */
  attempt: number;
  /** Scroll even if this document shows the element, because an outer one does not. */
  reveal?: boolean;
}

export interface AimParams extends Approach {
  gesture: Gesture;
}

export interface Aim {
  point: Point;
  /** The state to expect afterwards, when a box can only be pressed through what is drawn over it. */
  toggles?: boolean;
  /** The press will take the focus from a field, whose complaint may then move the element before the release. */
  mayShift?: boolean;
  /** It is a box that is partly ticked. */
  isMixed?: boolean;
}

export interface FieldParams extends Approach {
  clear: boolean;
  /** The target has just been clicked, so a field that took the focus counts as the target's. */
  clicked?: boolean;
}

export interface Field {
  /**
   * `boxes` take a character each, a `picker` takes no keys, a `relay` passes input on to a code editor or terminal, and
   * `closed` shows its field only when clicked.
   */
  kind: "line" | "number" | "lines" | "editor" | "relay" | "boxes" | "picker" | "closed";
  /** The text takes the place of what it holds, if anything. */
  replaces: boolean;
  /** Whether each box is full. */
  boxes?: boolean[];
  /** Another document could take the focus, and no guard stands there. */
  isAmongFrames?: boolean;
  isPassword?: boolean;
  /** Every listener that could hear it is one that the debugger lists, and the page has had real input before. */
  mayDoWithoutKeys?: boolean;
}

export interface ReadBack {
  isTaken: boolean;
  /** What the field shows, where that is not exactly what was typed. */
  shows?: string;
  /** Typing it again, key by key, could work and would repeat no effect. */
  mayRetype?: boolean;
  /** The field was lost before it could be read. */
  isGone?: boolean;
  hint?: string;
}

export type Toggle = "checked" | "expanded";
export type Choice = { by: "label" | "value"; wanted: string };

/** A field that is `suggesting` takes its choice as typed text. */
export type Chooser = { kind: "native" } | { kind: "custom" } | { kind: "suggesting"; text: string };
/** `shut`: the click closed a list that was open. `filter` is the uid of the field that narrows the list. */
export type OptionSearch =
  { state: "found" } | { state: "chosen" } | { state: "shut" } | { state: "unfiltered"; filter: string };
/**
 * What came of clicking an option. One that is only `marked`, in a list that did not close by itself, may be a draft.
 * A `command` leaves nothing to read, and nor does a control that has `gone`.
 */
export type Uptake = "taken" | "marked" | "missing" | "command" | "gone";
export interface ChoiceState {
  uptake: Uptake;
  isOpen: boolean;
  /** The names of the open list's buttons, any of which may be what applies a `marked` choice. */
  confirmers: string[];
}
export type WayOut = "escape" | "click";

export interface Aftermath {
  alert?: string;
  /** The alert is a form's own validation message. */
  isFormInvalid?: boolean;
  /** This document has begun to navigate away. */
  isLeaving: boolean;
}

export interface InputRequests {
  /** A guard ends by itself when its input has arrived. This ends it now, with what it has seen. */
  end_guard(params: Record<string, never>): Arrival;
  /** Ends a guard that has had no input, as when a dialog cut its action short. */
  end_unused_guard(params: Record<string, never>): null;
  /** Answers once the page has handled the guarded input, and with `newRoute` once it has drawn the new view. */
  aftermath(params: Ahead & { newRoute?: boolean }): Aftermath;
  /** Answers once the page has run the tasks that its last input queued. */
  held_tasks(params: Record<string, never>): null;
  /** Where the element last aimed at can be released now. */
  release_point(params: Record<string, never>): Point | null;
  /** The uid of the editor that the element last pressed has put in place of its text. */
  opened_editor(params: Record<string, never>): string | null;
  /** Whether the pointer has reached this document at the point last aimed at. */
  pointer_seen(params: Record<string, never>): boolean;
  /** Makes the choice that `choose` readied. */
  commit_choice(params: Record<string, never>): { problem?: string };
  /** Guards a key for whatever has the focus, unless that is in one of `frames`. */
  expect_key(params: { entry?: Entry; strokes: number }): { frames: ChildFrame[]; path?: string; obstacle?: Obstacle };
  /** Answers when `strokes` have come, or with `now` at once. With all of them taken, it reads `text` back. */
  typed(params: Ahead & { strokes: number; text?: string; now?: boolean; awaitsEcho?: boolean }): {
    taken: number;
    readBack?: ReadBack;
    wasPasted?: boolean;
  };
  /** Puts the focus back and guards more strokes. False if the field has gone. */
  resume_typing(params: { fromScratch?: boolean }): boolean;
  /** Puts text into the readied field from inside the document, where no other origin can take the focus first. */
  insert(params: { text: string }): ReadBack;
  set_picker(params: { text: string }): ReadBack;
  /** Waits for the element last readied to have a state. Null if it has gone. */
  toggled(params: { toggle: Toggle; wanted: boolean; maxMs: number }): boolean | null;
}

export interface InputElementRequests {
  aim(params: AimParams): Ready<Aim>;
  field(params: FieldParams): Ready<Field>;
  /** Types into an ordinary field from inside the page. With no `readBack`, it is no such field and was left alone. */
  fill(params: Ahead & { text: string; clear: boolean }): Ready<{ readBack?: ReadBack; hasChangedPage?: boolean }>;
  /** With `strokes`, it also guards that many keys. */
  focus(params: Approach & { strokes?: number }): Ready;
  toggle_state(params: { toggle: Toggle; wanted: boolean }): Ready<{ isSo: boolean }>;
  /** Aims only if it is not yet as wanted. */
  aim_toggle(params: AimParams & { toggle: Toggle; wanted: boolean }): Ready<Aim | { isSo: true }>;
  usable(params: { enabled: boolean }): Ready;
  /** Readies a choice in a `<select>`, or says what else the control is. */
  choose(params: Approach & { choices: Choice[] }): Ready<Chooser>;
}

export interface FileHeading {
  name: string;
  type: string;
  modified: number;
}

/** `ready` needs the one match, and keeps it. `find` needs any that shows. */
export type CssDeed = { verb: "ready" | "find"; enabled: boolean };

/** Methods of the script that is injected only when one of them is needed. */
export interface RareInputRequests {
  /** These five are for the dropdown last readied. */
  aim_opener(params: AimParams): Ready<Aim>;
  find_option(params: { choice: Choice; mayFilter: boolean }): Ready<OptionSearch>;
  aim_option(params: AimParams & { choice: Choice }): Ready<Aim>;
  /** `atRest` also gives a `marked` choice a moment to show, and its list to go. */
  option_taken(params: { maxMs: number; atRest: boolean }): ChoiceState;
  /** What to try next on a list that stays open. Null once it has closed, or nothing is left to try. */
  way_out(params: Record<string, never>): WayOut | null;
  scroll_page(params: { pages: number }): Scrolled;
  drag_begins(params: Record<string, never>): void;
  drag_ended(params: Record<string, never>): { problem?: string };
  by_css(params: { selector: string; deed: CssDeed }): Ready;
  /** Fills the match last readied, or with no `text` clicks it. */
  use_css_match(params: { text?: string }): ReadBack;
  count_css(params: { selector: string }): number;
  /** Waits for the page to ask for files, and says whether it did. */
  file_input_chosen(params: { maxMs: number }): boolean;
  file_piece(params: { index: number; base64: string }): void;
  give_files(params: { files: FileHeading[] }): { problem?: string };
}

export interface Scrolled {
  moved: boolean;
  atEnd: boolean;
}

export interface RareInputElementRequests {
  dropdown(params: { choices: Choice[] }): Ready<{ isOpen: boolean }>;
  /** The dropdown last readied has been drawn anew, as this element. */
  same_dropdown(params: Record<string, never>): Ready;
  scroll_area(params: { pages: number }): Ready<Scrolled>;
  scroll_to(params: Record<string, never>): Ready;
  drop_point(params: Record<string, never>): Ready<{ point: Point }>;
  file_input(params: Record<string, never>): Ready<{ isKnown: boolean }>;
}

/** How the debugger hands the content script a file input that is not in the page. */
export const FILE_INPUT_EVENT = "widgeon-file-input";
