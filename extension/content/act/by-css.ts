import type { CssDeed, ReadBack, Ready } from "../../../shared/protocol/input.ts";
import { fullPathOf } from "../locate/refs.ts";
import { queryGiven } from "../tree/css.ts";
import { look } from "../tree/look.ts";
import { isHidden } from "../tree/visibility.ts";
import { disabledObstacle } from "./approach.ts";
import { readBackOf } from "./field-text.ts";
import { announceChange, fieldOf, isNative } from "./fields.ts";
import { pageAnswers } from "./timing.ts";
import { watchPage } from "./watch.ts";

const CLICK_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

export function visibleMatchesOf(selector: string): Element[] {
  return look(() => queryGiven(selector).filter((element) => !isHidden(element)));
}

let match: Element | undefined;

export function byCss({ selector, deed }: { selector: string; deed: CssDeed }): Ready {
  const visible = visibleMatchesOf(selector);
  const matches = visible.length > 0 || deed.verb === "find" ? visible : queryGiven(selector);
  const [element] = matches;
  const subject = `The CSS selector ${JSON.stringify(selector)}`;
  if (!element) {
    return { path: "", obstacle: { outcome: "not_found", message: `${subject} matches nothing that shows.` } };
  }
  if (matches.length > 1 && deed.verb === "ready") {
    const message = `${subject} matches ${matches.length} elements. Narrow it to one.`;
    return { path: "", obstacle: { outcome: "ambiguous", message, isFinal: true } };
  }
  match = element;
  const path = look(() => fullPathOf(element));
  const obstacle = deed.enabled && look(() => disabledObstacle(element));
  return obstacle ? { path, obstacle } : { path };
}

async function fill(element: Element, text: string): Promise<ReadBack> {
  const field = look(() => fieldOf(element));
  if (!field || (isNative(field) && field.readOnly)) return { isTaken: false, hint: "It cannot be edited." };
  field.focus({ preventScroll: true });
  if (isNative(field)) field.value = text;
  else field.textContent = text;
  announceChange(field);
  await pageAnswers();
  return look(() => readBackOf(field, text));
}

function click(element: Element): ReadBack {
  const init = { bubbles: true, cancelable: true, composed: true };
  // After the answer, which a dialog opened by the click would hold back.
  setTimeout(() => {
    for (const type of CLICK_EVENTS) element.dispatchEvent(new PointerEvent(type, init));
  });
  return { isTaken: true };
}

export function useMatch({ text }: { text?: string }): ReadBack | Promise<ReadBack> {
  if (!match?.isConnected) throw new Error("Its element has just gone. Try again.");
  watchPage();
  return text === undefined ? click(match) : fill(match, text);
}
