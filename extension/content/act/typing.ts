// The page's half of typing: ready the field, and answer for the strokes that the worker sends.
import type {
  Field,
  FieldParams,
  InputElementRequests,
  InputRequests,
  Obstacle,
  ReadBack,
} from "../../../shared/protocol/input.ts";
import type { Handlers, ParamsOf } from "../../../shared/protocol/peer.ts";
import type { Found } from "../locate/found.ts";
import { lookAheadTo } from "../locate/look-ahead.ts";
import { isPasswordField } from "../secrets/passwords.ts";
import { focusedElement, isClearOfShadows } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { isRelay } from "../tree/relays.ts";
import { approach, CHANGED, disabledObstacle, refusal } from "./approach.ts";
import { isUnwelcome } from "./field-text.ts";
import { boxesFrom, fieldOf, isField, isNative, kindOf, type Native, wrappersOf } from "./fields.ts";
import { hasFocus } from "./keys.ts";
import { setPicker } from "./picker.ts";
import { present } from "./present.ts";
import { isTerminal, relayText } from "./relaying.ts";
import { anySpotOn, type Spot } from "./surface.ts";
import { comesTrue, pageAnswers, pageTurn } from "./timing.ts";
import { Typist } from "./typist.ts";
import { watchPage } from "./watch.ts";

/** These may show a field once they are clicked. */
const OPENS_FIELD = "[role=combobox],[role=textbox],[role=searchbox],[role=gridcell]";
/** How long a page may take to show a stroke, to put a text right, and to make its next box ready. */
const ECHO_MS = 80;
const MASK_MS = 200;
const REFOCUS_MS = 500;

const READ_ONLY: Obstacle = {
  outcome: "disabled",
  message: "It is read-only. If it opens a picker, click it instead.",
};
const NO_FOCUS: Obstacle = {
  outcome: "rejected",
  message: "It gives the focus away as soon as it gets it. Click it, and look at what opens.",
};

let typist: Typist | undefined;
/** The field's text before the strokes that are now on their way. */
let textBefore = "";

function current(): Typist {
  if (!typist) throw new Error("No field is ready for typing.");
  return typist;
}

function guardStrokes(): void {
  textBefore = isNative(current().field) ? current().text : "";
  current().guardStrokes();
}

/** Kits draw a placeholder or the present choice over the bare input. */
function spotOnField(field: Element): Spot | undefined {
  return anySpotOn(field) ?? wrappersOf(field).slice(0, 2).map(anySpotOn).find(Boolean);
}

function withoutField(element: Element, wasClicked: boolean): Field | { obstacle: Obstacle } {
  if (element instanceof HTMLSelectElement) return refusal("It takes no typing. Use api.select.");
  if (element.matches("[aria-readonly=true]")) return { obstacle: READ_ONLY };
  if (!wasClicked && element.matches(OPENS_FIELD)) return { kind: "closed", replaces: true };
  return refusal("It is not a field that takes typing. Name the textbox itself.");
}

export async function readyField(params: FieldParams, found: Found): Promise<Field | { obstacle: Obstacle }> {
  const focused = params.clicked ? focusedElement() : undefined;
  const field = look(() => fieldOf(found.element)) ?? (isField(focused) ? focused : undefined);
  const obstacle = look(() => disabledObstacle(field ?? found.element));
  if (obstacle) return { obstacle };
  if (!field) return withoutField(found.element, params.clicked === true);
  if (!hasFocus(field)) {
    const spot = await approach(field, found, params, spotOnField);
    if ("obstacle" in spot) return spot;
  }

  typist = look(() => new Typist(found, field, params.clear));
  const kind = look(() => kindOf(field));
  if (!typist.focus()) return { obstacle: field.isConnected ? NO_FOCUS : CHANGED };
  // Some fields stay read-only until they are focused, to keep autofill out.
  if (isNative(field) ? field.readOnly : field.ariaReadOnly === "true") return { obstacle: READ_ONLY };
  if (kind === "relay" && params.clear && isTerminal(field))
    return refusal("A terminal cannot be cleared. Use api.type_text.");
  if (kind === "picker" || kind === "relay") watchPage();
  else guardStrokes();
  const boxes = kind === "boxes" ? look(() => boxesFrom(field))?.map(({ value }) => value !== "") : undefined;
  const isAmongFrames = window.length > 0 || window !== top;
  const mayDoWithoutKeys = window === top && navigator.userActivation.hasBeenActive && look(() => isOrdinary(field));
  const isPassword = isPasswordField(field);
  return { kind, replaces: typist.replaces, boxes, isAmongFrames, isPassword, mayDoWithoutKeys };
}

/** Only a text that looks wrong, or that the field is likely to change, is worth waiting on. */
async function readBackAtRest(text: string, signal: AbortSignal): Promise<ReadBack> {
  const read = (): ReadBack => look(() => current().readBack(text));
  const first = read();

  if (first.isTaken && !isUnwelcome(current().field)) return first;
  await comesTrue(() => read().isTaken !== first.isTaken, MASK_MS, signal);
  return read();
}

function isOrdinary(element: Element): element is Native {
  const isText =
    isNative(element) && /^lines?$/.test(kindOf(element)) && !isPasswordField(element) && !isRelay(element);
  return isText && isClearOfShadows(element) && !element.readOnly && !disabledObstacle(element);
}

export async function fill(
  { text, clear, next }: ParamsOf<InputElementRequests, "fill">,
  found: Found,
): Promise<{ readBack?: ReadBack; hasChangedPage?: boolean }> {
  const { element: field, signal } = found;
  // The input so far may all have been by script.
  if (!navigator.userActivation.hasBeenActive) return {};
  // A field that must be scrolled to may get its listeners as it comes into view.
  const isReady = look(() => isOrdinary(field) && (clear || field.value === "") && spotOnField(field));
  if (!isReady || !isNative(field)) return {};
  typist = look(() => new Typist(found, field, true));
  watchPage();
  if (!typist.focus() || !found.stillMatches() || !typist.insert(text)) return {};
  await pageTurn({ handlersAreOver: true });
  const readBack = await readBackAtRest(text, signal);
  lookAheadTo(next);
  return { readBack, hasChangedPage: present.watch?.hasChanged() };
}

type TypingRequests = Pick<InputRequests, "typed" | "resume_typing" | "insert" | "set_picker">;

export const typingHandlers: Handlers<TypingRequests> = {
  typed: async ({ strokes, text, now = false, awaitsEcho = false, next }, signal) => {
    const taken = await current().awaitStrokes(strokes, now, signal);
    if (taken < strokes) return { taken };
    if (text !== undefined) {
      const readBack = await readBackAtRest(text, signal);
      lookAheadTo(next);
      return { taken, readBack, wasPasted: current().wasPasted };
    }
    if (awaitsEcho) await comesTrue(() => look(() => current().text) !== textBefore, ECHO_MS, signal);
    return { taken };
  },

  resume_typing: async ({ fromScratch = false }, signal) => {
    if (fromScratch) current().startOver();
    if (!(await comesTrue(() => current().focus(), REFOCUS_MS, signal))) return false;
    guardStrokes();
    return true;
  },

  insert: async ({ text }, signal) => {
    const { field, clears } = current();
    if (look(() => isRelay(field)))
      return current().focus() ? relayText(field, text, clears, signal) : { isTaken: false };
    for (const piece of current().piecesOf(text)) {
      const isFocused = await comesTrue(() => current().focus(), REFOCUS_MS, signal);
      if (!isFocused || !current().insert(piece)) return { isTaken: false };
    }
    // A page may look at its field only when a key comes up, and a real key could go astray.
    current().field.dispatchEvent(new KeyboardEvent("keyup", { key: "Shift", bubbles: true, composed: true }));
    await pageAnswers();
    return readBackAtRest(text, signal);
  },

  set_picker: ({ text }) => {
    const { field } = current();
    return field instanceof HTMLInputElement ? setPicker(field, text) : { isTaken: false };
  },
};
