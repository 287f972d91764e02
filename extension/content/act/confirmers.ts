// The buttons of an open list that may have to be pressed before its choice counts.
import { clip } from "../../../shared/locate/text.ts";
import { closest, contains, queryAll } from "../tree/composed.ts";
import { nameOf } from "../tree/names.ts";
import { roleOf } from "../tree/roles.ts";
import { isShown } from "../tree/visibility.ts";
import { OPTIONS } from "./options.ts";

const CHOICES = `${OPTIONS},[aria-pressed],[aria-checked],[aria-selected]`;
/** The harmless names are listed, and not the confirming ones, so that an unknown word is never a false success. */
const CONFIRMS_NOTHING =
  /^([×✕x]|all|none|only|(close|dismiss|clear|reset)( all)?( \w+)?|(de|un)?(select|check) (all|none)( \(\d+\))?|.+…)$/i;

/** Their names. A menu may give its Apply the role of an item. */
export function confirmersIn(panel: Element, option: Element): string[] {
  const isChoice = (at: Element): boolean =>
    contains(panel, at) && at.role !== "menuitem" && (at.matches(CHOICES) || at === option);
  return queryAll("button,input,[role=button]", panel)
    .filter((button) => button.localName === "button" || roleOf(button) === "button")
    .filter((button) => !contains(button, option) && !closest(button, isChoice) && isShown(button))
    .map((button) => clip(nameOf(button)))
    .filter((name) => !CONFIRMS_NOTHING.test(name));
}
