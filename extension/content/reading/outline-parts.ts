// Which elements an outline lists. Wrappers, plain text and whatever only lays the page out are looked through.

import { childElementsOf, closest, contains, parentOf, queryAll } from "../tree/composed.ts";
import { declaredRoleOf } from "../tree/declared-roles.ts";
import { perLook } from "../tree/look.ts";
import { nameOf } from "../tree/names.ts";
import { shellOf } from "../tree/rows.ts";
import { firstLine, leadOf } from "../tree/text.ts";
import { boxOf, isHidden, isRendered } from "../tree/visibility.ts";
import { isPresent, isSurrounding, kindOf } from "./parts.ts";

/** After this many siblings that are built alike, the rest are counted without being examined. */
const SAMPLE = 80;
const MAX_NESTED = 8;
const MAX_CONTROLS = 20;
const MAX_LINE_HEIGHT = 150;
const PROSE_LENGTH = 60;

const unexamined = perLook(() => new Map<Element, number>());

/** How many elements a listed one stands for. */
export function weightOf(part: Element): number {
  return 1 + (unexamined().get(part) ?? 0);
}

function isBuiltLike(one: Element, other: Element): boolean {
  return (
    one.localName === other.localName && one.role === other.role && one.childElementCount === other.childElementCount
  );
}

/** The outermost notable elements among `children` and inside them, hidden ones too if they are laid out. */
function notableAmong(children: Element[], found: Element[] = []): Element[] {
  let run: { model: Element; part: Element; length: number } | undefined;
  let skipped = 0;
  for (const child of children) {
    if (!isPresent(child)) continue;
    const length = run && isBuiltLike(child, run.model) ? run.length : 0;
    if (run && length >= SAMPLE) {
      unexamined().set(run.part, ++skipped);
      continue;
    }
    const before = found.length;
    if (kindOf(child)) found.push(child);
    else notableAmong(childElementsOf(child), found);
    const part = found.length === before + 1 ? found[before] : undefined;
    run = part && /^(row|control)$/.test(kindOf(part) ?? "") ? { model: child, part, length: length + 1 } : undefined;
    skipped = 0;
  }
  return found;
}

export function controlsOf(row: Element): Element[] {
  return notableAmong(childElementsOf(row)).filter((part) => kindOf(part) === "control" && !isHidden(part));
}

/** Those in its groups too, but not those of the rows within it. */
export function allControlsOf(row: Element): Element[] {
  const parts = notableAmong(childElementsOf(row)).flatMap((part) => {
    const kind = kindOf(part);
    if (kind === "control") return isHidden(part) ? [] : part;
    return kind === "row" && declaredRoleOf(part) ? [] : allControlsOf(part);
  });
  return parts.slice(0, MAX_CONTROLS);
}

export function isHeaderRow(row: Element): boolean {
  return !row.querySelector("td,[role=cell],[role=gridcell]") && !!row.querySelector("th,[role=columnheader]");
}

export function listOf(row: Element): Element | null {
  return parentOf(shellOf(row));
}

/** An item that is only a link, as in a menu, or that is a piece of prose. */
function isMereItem(item: Element): boolean {
  const controls = controlsOf(item);
  const [first] = controls;
  const lead = leadOf(item);
  if (first && lead && contains(first, lead) && controls.length === 1) return nameOf(first).includes(nameOf(item));
  if (!first && closest(item, isSurrounding)) return true;
  return isProse(item);
}

function isProse(item: Element): boolean {
  const isLong = firstLine(item).length > PROSE_LENGTH || firstLine(item, true).length > 2 * PROSE_LENGTH;
  const isEntry = (control: Element): boolean =>
    declaredRoleOf(control) !== "link" || contains(control, leadOf(item) ?? item);
  return isLong && !controlsOf(item).some(isEntry);
}

/** With no others like it, a row is worth a line only as an entry: a short line with a name of its own. */
function isMereLayout(row: Element): boolean {
  if (boxOf(row).height > MAX_LINE_HEIGHT) return true;
  const lead = leadOf(row);
  const controls = controlsOf(row);
  return !declaredRoleOf(row) && (controls.length === 0 || controls.some((at) => lead && contains(at, lead)));
}

function standIns(part: Element, siblings: number): Element[] {
  const kind = kindOf(part);
  if (isHidden(part)) return kind === "section" || kind === "collection" ? partsIn(part) : [];
  if (kind === "heading" || kind === "notice") {
    return [part, ...partsIn(part).filter((at) => nameOf(at) !== nameOf(part))];
  }
  if (kind !== "row") return [part];
  if (isHeaderRow(part)) return [];
  const isLookedThrough =
    !nameOf(part) ||
    (part.localName === "li" ? isMereItem(part) : siblings < 3 && !declaredRoleOf(part) && isProse(part)) ||
    (siblings === 1 && isMereLayout(part));
  if (!isLookedThrough) return [part];
  // A table of contents is told by its top level, and the rest is counted.
  const nested = [...part.getElementsByTagName("li")];
  const own = part.localName === "li" && nested.length > MAX_NESTED ? controlsOf(part) : [];
  const inner = own.length > 0 ? own : partsIn(part);
  const last = inner.at(-1);
  const more = weightOf(part) - 1 + (own.length > 0 ? nested.filter(isRendered).length : 0);
  if (last && more > 0) unexamined().set(last, more);
  return inner;
}

export function partsAmong(elements: Element[]): Element[] {
  const notable = notableAmong(elements);
  const lists = Map.groupBy(notable, (part) => kindOf(part) === "row" && listOf(part));
  return notable.flatMap((part) => standIns(part, lists.get(listOf(part))?.length ?? 0));
}

export function partsIn(element: Element): Element[] {
  return partsAmong(childElementsOf(element));
}

/** A row that holds a form or a table, which its name alone would hide. */
export function isCard(row: Element): boolean {
  const typed = "textarea,[contenteditable],table,input:not([type=checkbox],[type=radio])";
  return row.localName !== "tr" && boxOf(row).height > MAX_LINE_HEIGHT && queryAll(typed, row).some(isRendered);
}
