// Rows that the page did not declare: role-less siblings that repeat. Wrappers around one child count for nothing
// here, so adding one changes no row.
import { ROW_ROLES } from "../../../shared/locate/roles.ts";
import { ancestorsOf, childElementsOf, childrenOf, closest, contains, parentOf, queryAll } from "./composed.ts";
import { ANY_CONTROL, ANY_FIELD, declaredRoleOf } from "./declared-roles.ts";
import { perLook } from "./look.ts";
import { leadOf, shownChildrenOf } from "./text.ts";
import { boxOf, hasArea, isRendered, isSameLine, styleOf } from "./visibility.ts";

/** Anything taller is a part of the page's layout. */
const MAX_ROW_HEIGHT = 600;
const NEIGHBOURS = [-1, 1, -2, 2];
const PAGE_PARTS = "main,form:has(h2),[role=main]";

/** An `h1` is the page's title, unless the page uses it freely. */
const pageParts = perLook((): string =>
  document.getElementsByTagName("h1").length > 2 ? PAGE_PARTS : `h1,${PAGE_PARTS}`,
);

/** A form's fields stand in for its properties of the same name, so a tag may not be a string. */
function isCustom(element: Element): boolean {
  return /-/.test(element.localName);
}

const isPlainBox = perLook(
  (element: Element): boolean => /^(div|span|slot|a)$|-/.test(element.localName) && !declaredRoleOf(element),
);

const partsOf = perLook((element: Element): Node[] =>
  childrenOf(element).filter((child) => child instanceof Element || (child instanceof Text && child.data.trim())),
);

function wrapped(element: Element): Element | undefined {
  const [only, other] = isPlainBox(element) ? partsOf(element).filter((part) => part.nodeName !== "STYLE") : [];
  return !other && only instanceof Element ? only : undefined;
}

/** An element and what it merely wraps, outermost first. */
const layersOf: (element: Element) => Element[] = perLook((element: Element) => {
  const inner = wrapped(element);
  return inner ? [element, ...layersOf(inner)] : [element];
});

export function coreOf(element: Element): Element {
  return layersOf(element).at(-1) ?? element;
}

export function shellOf(element: Element): Element {
  const parent = parentOf(element);
  return parent && wrapped(parent) ? shellOf(parent) : element;
}

export const positionsIn = perLook((parent: Element) => {
  const children = childElementsOf(parent);
  return { children, indexOf: new Map(children.map((child, index) => [child, index])) };
});

/** A cell that holds one text is the same kind of cell whatever its tag. */
function shapeOf(core: Element): string {
  const parts = partsOf(core);
  const kind = (part: Node | undefined): string => (part instanceof Element ? coreOf(part).localName : "text");
  return parts.length < 2 ? "" : `${kind(parts[0])} ${kind(parts.at(-1))}`;
}

const controlsIn = perLook((element: Element): Element[] => queryAll(ANY_CONTROL, element).filter(isRendered));

/** What the author used to mark a kind of thing. Only whether two elements share one matters, never what it says. */
function marksOf(shell: Element): string[] {
  return layersOf(shell).flatMap((layer) => (isCustom(layer) ? layer.localName : (layer.classList[0] ?? [])));
}

function sharesClass(one: Element, other: Element): boolean {
  return [...one.classList].some((name) => other.classList.contains(name)) || !one.className || !other.className;
}

function areAlike(shell: Element, other: Element): boolean {
  const core = coreOf(shell);
  const otherCore = coreOf(other);
  const shape = shapeOf(core);
  const sameShape = isPlainBox(otherCore) && shape === shapeOf(otherCore);
  const ours = marksOf(shell);
  if (marksOf(other).some((mark) => ours.includes(mark))) return sameShape || isBand(core);
  // Plain blocks have the same shape by chance, so they must also have as many parts.
  const sameSize = shape !== "div div" || partsOf(core).length === partsOf(otherCore).length;
  return sameShape && sameSize && sharesClass(core, otherCore);
}

function couldBeRow(element: Element): boolean {
  if (!parentOf(element) || partsOf(element).length < 2 || wrapped(element)) return false;
  if (styleOf(element).display === "inline" && !isCustom(element)) return false;
  return partsOf(element).some((part) => part instanceof Element) && leadOf(element) !== undefined;
}

/** A label and its field are a line of a form, and a run of buttons is a toolbar. */
function isFormLine(element: Element): boolean {
  const controls = controlsIn(element);
  const [only, other] = controls;
  if (only && !other && only.matches(ANY_FIELD) && !only.matches("[type=checkbox],[type=radio]")) return true;
  const opener = closest(
    leadOf(element) ?? element,
    (at) => at === element || at.matches("button,[role=button],label"),
  );
  if (opener?.localName !== "label") return opener !== element;
  const choices = controls.filter((control) => control.matches("[type=radio],[type=checkbox]"));
  // A title for several choices labels none of them.
  const isTitle = choices.length > 1 && !(opener instanceof HTMLLabelElement && opener.control);
  return !isTitle && !controls.some((control) => control.matches("button,[role=button]"));
}

const hasLookalike = perLook((element: Element): boolean => {
  if (!isPlainBox(element) || partsOf(element).length < 2) return false;
  const shell = shellOf(element);
  const parent = parentOf(shell);
  if (!parent) return false;
  const { children, indexOf } = positionsIn(parent);
  const neighbours = NEIGHBOURS.flatMap((step) => children[(indexOf.get(shell) ?? 0) + step] ?? []);
  return neighbours.some((other) => areAlike(shell, other) && hasArea(boxOf(other))) && couldBeRow(element);
});

const repeats = perLook((element: Element): boolean => {
  if (!hasLookalike(element)) return false;
  if (boxOf(element).height > MAX_ROW_HEIGHT || element.querySelector(pageParts()) || isFormLine(element)) return false;
  if (leadOf(element)?.parentElement?.closest("pre")) return false;
  return !closest(element, (at) => at.matches("td,th,a[href],button,label,p,[role=row],[role=option]"));
});

/** A block that opens with a row holds a list. As a row itself, it would lend that name to every other row's controls. */
export function opensWithRow(element: Element): boolean {
  const lead = leadOf(element);
  const between = lead ? ancestorsOf(lead) : [];
  return between.slice(0, between.indexOf(element)).some((inner) => {
    if (ROW_ROLES.has(declaredRoleOf(inner) ?? "")) return true;
    // The lines of a form are no rows, but a block of them is no more a single entry than a list is.
    if (hasLookalike(inner) && controlsIn(inner).some((at) => at.matches(ANY_FIELD)) && isFormLine(inner)) return true;
    return repeats(inner) && (controlsIn(inner).some((control) => !lead || !contains(control, lead)) || isTall(inner));
  });
}

/** One of three or more that are stacked, as opposed to the title line of a row. */
function isTall(inner: Element): boolean {
  const parent = parentOf(shellOf(inner));
  const run = parent ? positionsIn(parent).children.slice(0, 4).map(coreOf).filter(repeats) : [];
  return run.length > 2 && run.every((row) => boxOf(row).left === boxOf(inner).left);
}

/** Its parts stand side by side. */
function isBand(element: Element): boolean {
  const boxes = shownChildrenOf(element).map(boxOf).filter(hasArea);
  const [first] = boxes;
  return !!first && boxes.length > 1 && boxes.every((box) => isSameLine(box, first));
}

export const isInferredRow: (element: Element) => boolean = perLook((element: Element): boolean => {
  if (!repeats(element) || opensWithRow(element)) return false;
  // The cells of a row repeat too. They open it, or stand side by side in it.
  const outer = ancestorsOf(element).find((at) => ROW_ROLES.has(declaredRoleOf(at) ?? "") || isInferredRow(at));
  if (!outer) return true;
  return leadOf(outer) !== leadOf(element) && isTall(element);
});

/** A text with controls beside it, which would be a row if it had siblings. */
export function isLoneRow(element: Element): boolean {
  const isBox = isPlainBox(element) || element.matches("p,form");
  const lead =
    isBox && couldBeRow(element) && isBand(element) && boxOf(element).height < MAX_ROW_HEIGHT / 3 && leadOf(element);
  if (!lead || opensWithRow(element) || !controlsIn(element).some((control) => !contains(control, lead))) return false;
  const between = ancestorsOf(lead);
  return !between.slice(0, between.indexOf(element)).some(isLoneRow);
}
