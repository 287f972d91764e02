// Whether a person could ever see an element, and whether they can without scrolling.
import { childrenOf, closest, parentOf } from "./composed.ts";
import { declaredRoleOf } from "./declared-roles.ts";
import { boxOfArea, imageOf } from "./image-maps.ts";
import { labelsOf } from "./labels.ts";
import { perLook } from "./look.ts";

export type Sight = "hidden" | "offscreen" | "visible";

export const DIALOGS = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";

const SPARE_FIELD = "textarea[readonly][tabindex='-1']";
const ROLES_BY_TYPE = new Map([
  ["checkbox", ["checkbox", "switch", "menuitemcheckbox"]],
  ["radio", ["radio", "menuitemradio"]],
]);

/** Such a textbox takes input for an editor that draws the text itself, and needs no size. */
export function hasEditContext(element: Element): boolean {
  return element.role === "textbox" && "editContext" in element && element.editContext !== null;
}

export const styleOf = perLook((element: Element): CSSStyleDeclaration => getComputedStyle(element));

/** Each read of a computed style is a call into the browser, and this one is read the most. */
export const displayOf = perLook((element: Element): string => styleOf(element).display);

/** Laid out, though perhaps not painted. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility()) return true;
  const parent = displayOf(element) === "contents" && parentOf(element);
  return parent ? isRendered(parent) : false;
}

/** Laid out, and not in a section that `content-visibility: auto` puts off. Unlike `isRendered`, it never makes work. */
export function isDrawn(element: Element): boolean {
  return element.checkVisibility({ contentVisibilityAuto: true });
}

/** Taken out of the flow, as a popup or a layer is. */
export function floats(element: Element): boolean {
  return /^(absolute|fixed)$/.test(styleOf(element).position);
}

export function hasArea({ width, height }: DOMRect): boolean {
  return width > 0 && height > 0;
}

export function isSameLine(one: DOMRect, other: DOMRect): boolean {
  return one.top < other.bottom - 1 && one.bottom > other.top + 1;
}

function union(one: DOMRect, other: DOMRect): DOMRect {
  const x = Math.min(one.x, other.x);
  const y = Math.min(one.y, other.y);
  return new DOMRect(x, y, Math.max(one.right, other.right) - x, Math.max(one.bottom, other.bottom) - y);
}

export function rangeOver(node: Node): Range {
  const range = new Range();
  range.selectNodeContents(node);
  return range;
}

/** The card over which an empty link is stretched by a pseudo-element. */
function stretchOf(element: Element): Element | null {
  if (!(element instanceof HTMLAnchorElement) || !element.offsetParent) return null;
  const isStretched = ["::after", "::before"].some((pseudo) => {
    const { content, position, inset } = getComputedStyle(element, pseudo);
    return content !== "none" && position === "absolute" && inset === "0px";
  });
  return isStretched ? element.offsetParent : null;
}

/** In a section that is put off, Chrome may answer the first time with an empty box, and lay it out only then. */
function ownBoxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  return hasArea(box) || isDrawn(element) ? box : element.getBoundingClientRect();
}

/** An element with no box of its own, as with `display: contents`, has that of its contents. */
export const boxOf: (node: Node) => DOMRect = perLook((node: Node): DOMRect => {
  if (!(node instanceof Element)) return rangeOver(node).getBoundingClientRect();
  const own = ownBoxOf(node);
  if (hasArea(own)) return own;
  if (node instanceof HTMLAreaElement) return boxOfArea(node);
  // A box leaves out the stroke, which is all that there is of a level or upright line.
  if (node instanceof SVGGeometryElement && own.width + own.height > 0 && styleOf(node).stroke !== "none") {
    return new DOMRect(own.x - 1, own.y - 1, own.width + 2, own.height + 2);
  }
  if (styleOf(node).overflow !== "visible") return own;
  const parts = childrenOf(node).map(boxOf).filter(hasArea);
  return parts.length > 0 ? parts.reduce(union) : (stretchOf(node)?.getBoundingClientRect() ?? own);
});

export function overlaps(box: DOMRect, area: DOMRect, slackX = 0, slackY = 0): boolean {
  const across = box.right > area.left - slackX && box.left < area.right + slackX;
  return across && box.bottom > area.top - slackY && box.top < area.bottom + slackY;
}

export const viewport = perLook((): DOMRect => new DOMRect(0, 0, innerWidth, innerHeight));

/** All that scrolling the window can bring into view. */
const scrollableArea = perLook((): DOMRect => {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const width = Math.max(scrollWidth, innerWidth);
  const leftward = styleOf(document.body ?? document.documentElement).direction === "rtl";
  return new DOMRect(
    (leftward ? innerWidth - width : 0) - scrollX,
    -scrollY,
    width,
    Math.max(scrollHeight, innerHeight),
  );
});

const isClipper = perLook((element: Element): boolean => {
  const style = styleOf(element);
  if ((style.overflowX === "visible" && style.overflowY === "visible") || /^(contents|inline)$/.test(style.display)) {
    return false;
  }
  // The root's overflow belongs to the window, and so does the body's unless the root has its own.
  const root = document.documentElement;
  return element !== root && (element !== document.body || styleOf(root).overflow !== "visible");
});

/** The nearest ancestor that clips an element, or "fixed" if it is pinned to the window first. */
const clipperOf: (element: Element) => Element | "fixed" | undefined = perLook((element: Element) => {
  const { position } = styleOf(element);
  let parent = parentOf(element);
  if (position === "fixed" || position === "absolute") {
    const holds = (ancestor: Element): boolean => {
      const style = styleOf(ancestor);
      return style.transform !== "none" || (position === "absolute" && style.position !== "static");
    };
    parent = parent && !element.matches(":modal,:popover-open") ? (closest(parent, holds) ?? null) : null;
  }
  if (!parent) return position === "fixed" ? "fixed" : undefined;
  return isClipper(parent) ? parent : clipperOf(parent);
});

function sightOfBox(element: Element, ownBox: DOMRect): Sight {
  let box = ownBox;
  let sight: Sight = "visible";
  let clipper = clipperOf(element);
  for (; clipper instanceof Element; clipper = clipperOf(clipper)) {
    const area = boxOf(clipper);
    if (!hasArea(area)) return "hidden";
    if (overlaps(box, area)) continue;
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = clipper;
    const scrolls = styleOf(clipper).overflow !== "clip";
    if (!scrolls || !overlaps(box, area, scrollWidth - clientWidth, scrollHeight - clientHeight)) return "hidden";
    sight = "offscreen";
    box = area;
  }
  if (overlaps(box, viewport())) return sight;
  return clipper !== "fixed" && overlaps(box, scrollableArea()) ? "offscreen" : "hidden";
}

function isAnimating(element: Element): boolean {
  return element.getAnimations().some((animation) => animation.playState === "running");
}

/** A modal may be closed by making it transparent, where a mere control is only waiting to be hovered. */
function isFadedOut(element: Element): boolean {
  const dialog = closest(element, (ancestor) => ancestor.matches(DIALOGS));
  const layer =
    dialog ?? closest(element, (ancestor) => ancestor !== element && styleOf(ancestor).position === "fixed");
  const isFaded = (ancestor: Element): boolean => styleOf(ancestor).opacity === "0" && !isAnimating(ancestor);
  if (layer) return closest(layer, isFaded) !== undefined;
  return styleOf(element).position === "fixed" && !element.matches("a,button,input") && isFaded(element);
}

function ownSightOf(element: Element): Sight {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
    if (!isRendered(element) || styleOf(element).visibility !== "visible" || isFadedOut(element)) return "hidden";
  }
  const box = boxOf(element);
  return hasArea(box) ? sightOfBox(element, box) : "hidden";
}

/** A custom box may declare the role itself, and keep a native one inside only to hold its value. */
function isInsideOwnControl(field: Element): boolean {
  const roles = field instanceof HTMLInputElement && ROLES_BY_TYPE.get(field.type);
  const outer = parentOf(field);
  const control = roles && outer && closest(outer, (at) => roles.includes(declaredRoleOf(at) ?? ""));
  if (!control) return false;
  // A label that stands apart names only the native one.
  const isNamed = control.matches("[aria-label],[aria-labelledby]") || control.textContent.trim() !== "";
  return isNamed || labelsOf(field).every((label) => label.contains(field));
}

export const sightOf: (element: Element) => Sight = perLook((element: Element): Sight => {
  const image = element instanceof HTMLAreaElement && imageOf(element);
  if (image) return sightOf(image);
  const sight = ownSightOf(element);
  // Frameworks keep a tiny native twin of a custom control, and hide it from everyone.
  const isTwin = element.ariaHidden === "true" && (boxOf(element).width <= 1 || element.matches(SPARE_FIELD));
  if (isTwin) return "hidden";
  const editor = sight === "hidden" && hasEditContext(element) && isRendered(element) && parentOf(element);
  if (editor) return sightOf(editor);
  if (sight !== "hidden" || !element.matches("input,select,textarea")) return sight;
  if (isInsideOwnControl(element)) return "hidden";
  // A field may be put out of sight, and a box that is ticked left out altogether, for its label to be drawn instead.
  const isKept =
    element.checkVisibility({ visibilityProperty: true }) || element.matches("[type=checkbox],[type=radio]");
  const label = isKept && labelsOf(element).find((candidate) => !isHidden(candidate));
  // A dropdown that takes no typing may keep its role on such a field, and draw its choice in the parent.
  const face = label || (isKept && element.role === "combobox" && parentOf(element));
  return face ? sightOf(face) : "hidden";
});

export function isHidden(element: Element): boolean {
  return sightOf(element) === "hidden";
}

export function isInView(element: Element): boolean {
  return sightOf(element) === "visible";
}

/** For an element that was found in an earlier look, and may have left the page since. */
export function isShown(element: Element): boolean {
  return element.isConnected && !isHidden(element);
}
