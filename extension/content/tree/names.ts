// What an element is called: its accessible name, or else what a person would call it.
import { CELL_ROLES, DIALOG_ROLES, FIELD_ROLES, ROW_ROLES } from "../../../shared/locate/roles.ts";
import { bareLabel, normalize } from "../../../shared/locate/text.ts";
import { childElementsOf, closest, contains, parentOf, queryAll } from "./composed.ts";
import { NAMED_BY_MARKUP, nameByMarkup, nameFromContent } from "./content-name.ts";
import { ANY_CONTROL, ANY_FIELD, declaredRoleOf } from "./declared-roles.ts";
import { iconNameOf } from "./icons.ts";
import { labelsOf } from "./labels.ts";
import { perLook } from "./look.ts";
import { hasRole, roleOf } from "./roles.ts";
import { coreOf, opensWithRow, shellOf } from "./rows.ts";
import { headingBefore, headingsIn, holdsPeerOf } from "./sections.ts";
import { faceText, firstLine, flatText, leadOf, READABLE, shownChildrenOf, visibleText } from "./text.ts";
import { isHidden, isRendered, styleOf } from "./visibility.ts";

const NAMED_BY_CONTENT = /^(link|button|heading|tab|option|menuitem.*|treeitem|tooltip|.*cell|.*header)$/;
const NAMED_BY_TEXT = /^(clickable|alert|status|log|timer|note|term|definition|paragraph)$/;
const NAMED_BY_HEADING =
  /^(region|form|article|dialog|alertdialog|group|complementary|navigation|tabpanel|table|grid)$/;
const TICKED = /^(checkbox|radio|switch)$/;
const MAX_LABEL_LENGTH = 80;
const MAX_LABEL_DEPTH = 8;
const MAX_ICON_PARTS = 6;

export function isLabelled(element: Element): boolean {
  return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
}

function attribute(element: Element, name: string): string {
  return normalize(element.getAttribute(name) ?? "");
}

function accessibleName(element: Element, role: string): string {
  if (element.localName === "table" || element.matches(NAMED_BY_MARKUP)) return nameByMarkup(element);
  const labels = role === "link" ? [] : labelsOf(element);
  return (
    attribute(element, "aria-label") ||
    normalize(labels.map((label) => nameFromContent(label)).join(" ")) ||
    (NAMED_BY_CONTENT.test(role) || TICKED.test(role) || element.localName === "svg" ? nameFromContent(element) : "") ||
    attribute(element, "title")
  );
}

/** The text that stands just before a field, or just after a box that is ticked. */
function adjacentLabel(field: Element): string {
  const ticked = TICKED.test(declaredRoleOf(field) ?? "");
  let plain = "";
  let inner = field;
  for (let depth = 0, outer = parentOf(field); outer && depth < MAX_LABEL_DEPTH; depth++, outer = parentOf(outer)) {
    const parts = shownPartsOf(outer);
    const at = parts.indexOf(inner);
    for (const part of ticked ? [parts[at + 1], parts[at - 1]] : [parts[at - 1], parts[at + 1]]) {
      const text = part && at >= 0 ? textOfLabel(part) : "";
      // A dropdown shows its value beside its input, so a true label further out is the better name.
      if (text && part instanceof HTMLLabelElement && (!plain || part === parts[at - 1])) return text;
      if (ticked || part === parts[at - 1]) plain ||= text;
    }
    if (declaredRoleOf(outer) === "row" || shownFieldsIn(outer) > 1) break;
    inner = outer;
  }
  return plain;
}

const shownFieldsIn = perLook((outer: Element): number => queryAll(ANY_FIELD, outer).filter(isRendered).length);

const shownPartsOf = perLook((element: Element): Node[] =>
  shownChildrenOf(element).filter((part) => {
    if (!(part instanceof Element)) return READABLE.test(part.nodeValue ?? "");
    return leadOf(part) || declaredRoleOf(part) || queryAll(ANY_FIELD, part).length > 0;
  }),
);

function textOfLabel(part: Node): string {
  if (part instanceof HTMLLabelElement && part.control && isRendered(part.control)) return "";
  const others = `${ANY_CONTROL},h1,h2`;
  if (part instanceof Element && (part.matches(others) || queryAll(others, part).some(isRendered))) return "";
  const text = visibleText(part, MAX_LABEL_LENGTH);
  const isProse = text.length > MAX_LABEL_LENGTH || (/\n|[a-z]{4}\.$/.test(text) && part.nodeName !== "LABEL");
  return isProse ? "" : normalize(text);
}

function placeholderOf(field: Element): string {
  return (
    attribute(field, "placeholder") || attribute(field, "aria-placeholder") || attribute(field, "data-placeholder")
  );
}

/** Such a name passes to whichever field comes to stand by that text. */
export function isNamedFromBeside(element: Element): boolean {
  const role = roleOf(element) ?? "";
  return (
    FIELD_ROLES.has(role) && !(accessibleName(element, role) || placeholderOf(element)) && !!adjacentLabel(element)
  );
}

function namingCell(row: Element): Element {
  const cells = childElementsOf(row).filter((cell) => CELL_ROLES.has(declaredRoleOf(cell) ?? "") && leadOf(cell));
  return cells.find((cell) => declaredRoleOf(cell) === "rowheader") ?? cells[0] ?? row;
}

export function rowNameOf(row: Element): string {
  const cell = namingCell(row);
  if (opensWithRow(cell)) return "";
  return firstLine(cell) || flatText(cell);
}

/** A heading's words, without the buttons that pages put at its far end. */
export function titleText(heading: Element): string {
  const lead = leadOf(heading) ?? heading;
  const isButton = (part: Element): boolean =>
    part.matches(ANY_CONTROL) && styleOf(part).display !== "inline" && !contains(part, lead);
  return (!isLabelled(heading) && nameFromContent(heading, isButton)) || nameOf(heading);
}

/** The element that holds a container's parts, inside any wrappers. */
function contentOf(container: Element): Element {
  const [only, other] = childElementsOf(container);
  return only && !other && !declaredRoleOf(only) ? coreOf(only) : container;
}

/** Its first heading, unless that belongs to a part of it. */
function ownHeadingOf(container: Element): Element | undefined {
  const summary = container.localName === "details" && container.querySelector(":scope>summary");
  const heading = summary || headingsIn(container).find((candidate) => !isHidden(candidate));
  if (!heading || summary || hasRole(container, [...DIALOG_ROLES])) return heading;
  if (holdsPeerOf(container, heading)) return parentOf(shellOf(heading)) === contentOf(container) ? heading : undefined;
  const isPart = (at: Element): boolean => /^(region|article|dialog|row|listitem)$/.test(declaredRoleOf(at) ?? "");
  return closest(heading, (at) => at === container || isPart(at)) === container ? heading : undefined;
}

export function isNamedFromAbove(element: Element): boolean {
  return element.localName === "form" && !isLabelled(element) && !ownHeadingOf(element) && nameOf(element) !== "";
}

function headingName(container: Element, role: string): string {
  const heading = (/table|grid/.test(role) ? undefined : ownHeadingOf(container)) ?? headingBefore(container);
  if (heading) return titleText(heading);
  return DIALOG_ROLES.has(role) ? firstLine(container) : "";
}

/** An icon may have nothing but a tooltip, a word that a style sheet draws, or the name of its picture. */
function lastResort(element: Element): string {
  const said = (element.hasAttribute("aria-haspopup") ? faceText(element) : flatText(element)) || hintOf(element);
  if (said) return said;
  const inner = queryAll("*", element).slice(0, MAX_ICON_PARTS).filter(isRendered);
  return inner.map(hintOf).find(Boolean) ?? [element, ...inner].map(drawnText).find(Boolean) ?? iconNameOf(element);
}

/** Whether `lastResort` could find a name in its markup. It reads no style. */
export function hasIconMarkup(element: Element): boolean {
  return [element, ...queryAll("*", element)].some(hintOf) || iconNameOf(element) !== "";
}

function drawnText(element: Element): string {
  const drawn = ["::before", "::after"].map((part) => /^"(.*?)"/.exec(getComputedStyle(element, part).content)?.[1]);
  return normalize(drawn.join(" "));
}

function hintOf(element: Element): string {
  const tooltip = element.getAttributeNames().find((name) => /^data-.*(tooltip(-content|-text)?|title)$/.test(name));
  return ["aria-label", "alt", "title", tooltip].map((name) => name && attribute(element, name)).find(Boolean) ?? "";
}

export const nameOf: (element: Element) => string = perLook((element: Element): string => {
  const role = roleOf(element);
  if (!role) return flatText(element) || hintOf(element);
  if (ROW_ROLES.has(role)) return (isLabelled(element) && accessibleName(element, role)) || rowNameOf(element);
  const name = accessibleName(element, role);
  if (FIELD_ROLES.has(role) || element.matches("input[type=file]")) {
    const label = name || placeholderOf(element) || adjacentLabel(element);
    return bareLabel(label || (role === "combobox" ? faceText(element) : ""));
  }
  if (NAMED_BY_TEXT.test(role) || (role === "menu" && element.hasAttribute("aria-haspopup"))) {
    return (isLabelled(element) && name) || lastResort(element) || name;
  }
  if (NAMED_BY_HEADING.test(role)) return name || headingName(element, role);
  return NAMED_BY_CONTENT.test(role) ? name || lastResort(element) : name;
});

/** Its text as a screenshot shows it, where a style sheet changes the case. */
function drawnCase(element: Element): string {
  const [text, { textTransform }] = [flatText(element), styleOf(element)];
  if (textTransform === "capitalize") return text.replace(/(?<!\S)\p{L}/gu, (letter) => letter.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : "";
}

/** What else a person might call it. These count only when nothing is found by name. */
export function otherNamesOf(element: Element): string[] {
  const role = roleOf(element) ?? "";
  if (FIELD_ROLES.has(role)) {
    const labelled = labelsOf(element).flatMap((label) => [flatText(label), attribute(label, "aria-label")]);
    return [...labelled, placeholderOf(element), adjacentLabel(element), faceText(element)].map(bareLabel);
  }
  if (DIALOG_ROLES.has(role)) return [headingName(element, role)];
  if (role === "heading") return [titleText(element), flatText(element), drawnCase(element)];
  if (!ROW_ROLES.has(role)) {
    return NAMED_BY_HEADING.test(role) ? [] : [flatText(element), drawnCase(element), attribute(element, "title")];
  }
  const cell = namingCell(element);
  const lead = leadOf(cell);
  // The first of several inline cells, but not a word that is merely stressed or highlighted.
  const piece = lead?.parentElement?.matches("span,a") && /^\s+$/.test(lead.parentElement.nextSibling?.nodeValue ?? "");
  const titles = headingsIn(element).slice(0, 1).map(titleText);
  const names = [
    rowNameOf(element),
    firstLine(cell, true),
    flatText(cell),
    piece && lead ? normalize(lead.data) : "",
    ...titles,
  ];
  return opensWithRow(cell) ? [] : names;
}
