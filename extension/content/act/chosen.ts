// Whether a dropdown that the page draws has taken a choice. Kits show that in many ways, and any one will do.
import { inLowerCase } from "../../../shared/locate/text.ts";
import { closest, contains, parentOf, queryAll } from "../tree/composed.ts";
import { isBlock, shownChildrenOf } from "../tree/text.ts";
import { floats, isHidden, isShown } from "../tree/visibility.ts";
import { fieldsIn, isField, isNative, wrappersOf } from "./fields.ts";
import { dataValueOf, OPTIONS } from "./options.ts";

const SHOWS_A_VALUE = "input,[role=combobox],[aria-haspopup=listbox]";

/** What a control says of its choice, in lower case. */
export interface Face {
  /** Each piece of its text, such as a tag. */
  phrases: string[];
  inputs: string[];
  /** The values that it keeps for its form. */
  stored: string[];
}

export interface Picked {
  option: Element;
  label: string;
  /** With any description. */
  fullText: string;
  /** The other options' labels. */
  rivals: string[];
  before: Face;
}

function storedValuesOf(field: Element): string[] {
  if (field instanceof HTMLSelectElement) return Array.from(field.selectedOptions, ({ value }) => value);
  return field instanceof HTMLInputElement ? field.value.split(",") : [];
}

export function faceOf(control: Element, option?: Element): Face {
  // A bare input shows its choice beside itself.
  const face = (isField(control) && wrappersOf(control).at(-1)) || control;
  const { top, bottom } = face.getBoundingClientRect();
  function isList(element: Element): boolean {
    // Once the list has closed, an option that still shows in the control is its choice.
    if (element === option || element.matches(OPTIONS)) return control.ariaExpanded !== "false" || element === option;
    const box = element.getBoundingClientRect();
    return floats(element) && (box.top + box.height / 2 > bottom || box.top + box.height / 2 < top);
  }
  function textOf(node: Node): string {
    if (!(node instanceof Element)) return node.nodeValue?.replaceAll("\n", " ") ?? "";
    const text = node !== face && isList(node) ? "" : shownChildrenOf(node).map(textOf).join("");
    return isBlock(node) || getComputedStyle(node).display !== "inline" ? `\n${text}\n` : text;
  }
  const twins = queryAll("input[type=hidden],input[aria-hidden=true],select", parentOf(face) ?? face);
  return {
    phrases: [...textOf(face).split("\n"), control.ariaLabel ?? ""].map(inLowerCase).filter(Boolean),
    inputs: [control, ...fieldsIn(control)].filter(isNative).map(({ value }) => inLowerCase(value)),
    stored: twins
      .filter((twin) => twin.matches("input") || isHidden(twin))
      .flatMap(storedValuesOf)
      .map(inLowerCase),
  };
}

export function showsExactly({ phrases }: Face, label: string): boolean {
  const wanted = inLowerCase(label);
  // As in "Sort: Newest", or "Red, Green".
  return phrases.some((phrase) => phrase === wanted || phrase.split(/[:,] /).includes(wanted));
}

function rowOf(option: Element): Element {
  return closest(option, (at) => at.matches(`${OPTIONS},label,[aria-selected]`)) ?? option;
}

function isTicked(option: Element): boolean {
  const row = rowOf(option);
  return row.ariaChecked === "true" || row.ariaPressed === "true" || row.querySelector("input:checked") !== null;
}

function isInListOfSeveral(option: Element): boolean {
  return closest(option, (at) => at.ariaMultiSelectable === "true") !== undefined;
}

/** Where the control shows the choice, `aria-selected` may only mark the option under the pointer. */
export function isMarked(control: Element, option: Element): boolean {
  const meansChosen = !control.matches(SHOWS_A_VALUE) || isInListOfSeveral(option);
  return isTicked(option) || (meansChosen && rowOf(option).ariaSelected === "true");
}

/** Pressing an option that is chosen already would take it out of a list of several. */
export function isChosenAlready(control: Element, option: Element, label: string): boolean {
  const selected = rowOf(option).ariaSelected;
  const isAlwaysOpen = contains(control, option) && control.matches("[role=listbox],[role=tree]");
  if (isTicked(option) || (selected === "true" && (isAlwaysOpen || isInListOfSeveral(option)))) return true;
  // An option may say nothing of itself, and show as a tag beside the filter.
  const mayBeShown = selected === "true" || (!selected && isField(control));
  return mayBeShown && showsExactly(faceOf(control, option), label);
}

function holdsWords(text: string, words: string): boolean {
  const spaced = (some: string): string => ` ${some.replace(/[^\p{L}\p{N}+#]+/gu, " ").trim()} `;
  return spaced(words).trim() !== "" && spaced(text).includes(spaced(words));
}

/** New text counts if it says more than the label, or less, unless it is some other option's. */
function isNewsOf({ label, fullText, rivals, option }: Picked, text: string): boolean {
  const wanted = inLowerCase(label);
  const others = rivals.map(inLowerCase);
  if (others.some((rival) => rival === text || (rival.includes(wanted) && text.includes(rival)))) return false;
  const shortened = text.replace(/(…|\.\.\.)$/, "");
  if (shortened !== text && shortened !== "" && wanted.startsWith(shortened)) return true;
  return (
    holdsWords(text, wanted) || holdsWords(inLowerCase(fullText), text) || text === inLowerCase(dataValueOf(option))
  );
}

/** Whether the control itself has the choice, whatever its list says. */
export function isTaken(control: Element, pick: Picked): boolean {
  const { option, label, before } = pick;
  const now = faceOf(control, option);
  if (showsExactly(now, label)) return true;

  const isOpen = isShown(option) && control.ariaExpanded !== "false";
  // Text that was typed to filter the list proves nothing until the list has closed on it.
  if (!isOpen && now.inputs.includes(inLowerCase(label))) return true;
  const added = (part: keyof Face): string[] => now[part].filter((text) => text && !before[part].includes(text));
  const news = [...added("phrases"), ...added("inputs")];
  if (news.some((text) => isNewsOf(pick, text))) return true;

  const value = inLowerCase(dataValueOf(option));
  if (value) return added("stored").includes(value);
  return added("stored").length > 0 && !pick.rivals.some((rival) => news.includes(inLowerCase(rival)));
}

/** A menu's item or a link does something, and leaves nothing to read back. */
export function isCommand(control: Element, option: Element): boolean {
  const item = option.closest("[role],a[href]:not([href='#'],[href^='javascript:'])");
  const isPlainItem = item?.role === "menuitem" || (item?.localName === "a" && !item.role);
  return isPlainItem && !control.matches(SHOWS_A_VALUE);
}
