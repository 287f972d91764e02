// The buttons of an open list that may have to be pressed before its choice counts.
import { clip } from "../../../shared/locate/text.ts";
import { closest, contains, queryAll } from "../tree/composed.ts";
import { nameOf } from "../tree/names.ts";
import { roleOf } from "../tree/roles.ts";
import { isShown } from "../tree/visibility.ts";
import { OPTIONS } from "./options.ts";

const PRESSED_IN_PLACE = 'button,a[href="#"],a[href^="javascript:"]';
const CHOICES = `${OPTIONS},[aria-pressed],[aria-checked],[aria-selected]`;
/** The harmless names are listed, and not the confirming ones, so that an unknown word is never a false success. */
const CONFIRMS_NOTHING =
  /^([×✕x]|all|none|only|(close|dismiss|clear|reset)( all)?( \w+)?|(de|un)?(select|check) (all|none)( \(\d+\))?|.+…)$/i;

function actsAsButton(element: Element): boolean {
  return element.matches(PRESSED_IN_PLACE) || /^(button|clickable)$/.test(roleOf(element) ?? "");
}

/** Their names. A menu may give its Apply the role of an item. */
export function confirmersIn(panel: Element, option: Element): string[] {
  const isChoice = (at: Element): boolean =>
    contains(panel, at) && at.role !== "menuitem" && (at.matches(CHOICES) || at === option);
  return queryAll("*", panel)
    .filter((at) => !contains(at, option) && !closest(at, isChoice) && actsAsButton(at) && isShown(at))
    .map((button) => clip(nameOf(button)))
    .filter((name) => !CONFIRMS_NOTHING.test(name));
}
