// What blocks the page, and what is left live above it. A page may declare a modal or only draw one, so the
// browser's own hit testing has the last word.
import { DIALOG_ROLES } from "../../../shared/locate/roles.ts";
import {
  ancestorsOf,
  childElementsOf,
  closest,
  contains,
  elementAt,
  parentOf,
  queryAll,
  referredBy,
  shadowRootOf,
} from "./composed.ts";
import { ANY_CONTROL, ANY_HEADING, declaredRoleOf } from "./declared-roles.ts";
import { perLook } from "./look.ts";
import { leadOf, shownChildrenOf } from "./text.ts";
import { boxOf, DIALOGS, displayOf, floats, hasArea, isHidden, isInView, styleOf, viewport } from "./visibility.ts";

interface Blocker {
  /** The dialog; or the veil itself, when nothing stands on it. */
  panel: Element;
  /** The layer that is drawn over the page. */
  veil?: Element;
}

const POPUPS = "[role=listbox],[role=menu],[role=tooltip],[role=dialog],[role=tree],:popover-open";
const DECLARED_MODAL = "dialog:modal,[aria-modal=true]";
const NOTICES = "[role=alert],[role=status],[aria-live]";
const VEIL_COVERAGE = 0.9;
const GRID = [0.5, 0.25, 0.75, 0.05, 0.95];
const MAX_SAMPLES = 12;

/** The middle of the part that is in the window. */
function middleOf(element: Element): [number, number] {
  const { left, right, top, bottom } = boxOf(element);
  const { width, height } = viewport();
  return [(Math.max(left, 0) + Math.min(right, width)) / 2, (Math.max(top, 0) + Math.min(bottom, height)) / 2];
}

function isOnTop(element: Element): boolean {
  const hit = elementAt(...middleOf(element));
  return hit !== null && contains(element, hit);
}

/** Topmost first. */
function stackAt(x: number, y: number, root: Document | ShadowRoot = document): Element[] {
  const own = root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root);
  return own.flatMap((element) => {
    const shadow = shadowRootOf(element);
    return shadow ? [...stackAt(x, y, shadow), element] : [element];
  });
}

function coversWindow(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const { width, height } = viewport();
  const covered = (Math.min(right, width) - Math.max(left, 0)) * (Math.min(bottom, height) - Math.max(top, 0));
  return covered >= VEIL_COVERAGE * width * height && floats(element);
}

/** What is drawn over an element's middle, where a host stands for all in its root. Undefined if it takes no hits. */
const coversOf = perLook((element: Element): Element[] | undefined => {
  const root = element.getRootNode();
  const hits = (root instanceof ShadowRoot ? root : document).elementsFromPoint(...middleOf(element));
  const depth = hits.findIndex((hit) => contains(element, hit));
  return depth < 0 ? undefined : hits.slice(0, depth);
});

/** Topmost first, and shared by every layer that might be a veil. */
const stackAtMiddleOf = perLook((element: Element): Element[] => stackAt(...middleOf(element)));

/** One hit test settles this for most elements, where the whole stack takes one for each shadow root. */
function isClearOf(element: Element, veil: Element): boolean {
  return coversOf(element)?.every((cover) => !contains(cover, veil)) ?? false;
}

function isBeneath(element: Element, veil: Element): boolean {
  if (isClearOf(element, veil)) return false;
  const stack = stackAtMiddleOf(element);
  const depth = stack.findIndex((hit) => contains(element, hit));
  return stack.includes(veil) && (depth > stack.indexOf(veil) || (depth < 0 && !isOnLayer(element, veil)));
}

/** The largest stacking context known to be above a veil, from one element in it. Nothing in it can be beneath. */
function contextAbove(element: Element, veil: Element): Element | undefined {
  const apart = ancestorsOf(element).filter((outer) => !contains(outer, veil));
  // What is in the top layer is drawn apart from its ancestors, and says nothing of them.
  if ([element, ...apart].some((at) => at.matches(":modal,:popover-open"))) return undefined;
  const context = apart.findLast((at) => floats(at) && styleOf(at).zIndex !== "auto" && displayOf(at) !== "contents");
  return context && isClearOf(element, veil) && stackAtMiddleOf(element).includes(veil) ? context : undefined;
}

/** An app's shell or backdrop fills the window too, but has none of the page beneath it. */
function hasPageBeneath(veil: Element): boolean {
  let samples = 0;
  let above: Element | undefined;
  for (const element of queryAll(`${ANY_CONTROL},${ANY_HEADING},p,iframe`)) {
    if (contains(veil, element) || !isInView(element)) continue;
    if (!above || !contains(above, element)) {
      if (isBeneath(element, veil)) return true;
      above = contextAbove(element, veil) ?? above;
    }
    if (++samples === MAX_SAMPLES) break;
  }
  return false;
}

/** For what takes no pointer events, and so is in no stack: whether it belongs to something above the veil. */
function isOnLayer(element: Element, veil: Element): boolean {
  const hit = elementAt(...middleOf(element));
  return hit !== null && !contains(veil, hit);
}

function hasContent(element: Element): boolean {
  return leadOf(element) !== undefined || queryAll(`${ANY_CONTROL},iframe`, element).some((at) => !isHidden(at));
}

/** Goes in through the layers that only hold or centre a panel. */
function panelWithin(layer: Element): Element {
  if (declaredRoleOf(layer) || (hasArea(layer.getBoundingClientRect()) && isPainted(layer))) return layer;
  const parts = shownChildrenOf(layer).filter((part) =>
    part instanceof Element ? hasContent(part) : part.nodeValue?.trim(),
  );
  const [only, other] = parts;
  return only instanceof Element && !other && !only.matches(ANY_CONTROL) && only.firstElementChild
    ? panelWithin(only)
    : layer;
}

function isPainted(layer: Element): boolean {
  return styleOf(layer).backgroundColor !== "rgba(0, 0, 0, 0)" && !coversWindow(layer);
}

function panelOver(veil: Element): Element {
  if (hasContent(veil)) return panelWithin(veil);
  const { width, height } = viewport();
  const siblings = childElementsOf(parentOf(veil) ?? veil).filter((sibling) => floats(sibling) && isInView(sibling));
  const grid = GRID.flatMap((x) => GRID.map((y): [number, number] => [x * width, y * height]));
  let message: Element | undefined;
  for (const point of [...grid.slice(0, 1), ...siblings.slice(-MAX_SAMPLES).reverse().map(middleOf), ...grid]) {
    const hit = elementAt(...point);
    const layer = hit && [hit, ...ancestorsOf(hit)].findLast((at) => !contains(at, veil) && floats(at));
    if (!layer || !hasContent(layer)) continue;
    // A toast is drawn over the veil too, and is the dialog only if there is nothing else.
    const panel = panelWithin(layer);
    if (!panel.matches(NOTICES) && queryAll(`${ANY_CONTROL},iframe`, panel).length > 0) return panel;
    message ??= panel;
  }
  return message ?? veil;
}

const drawnBlocker = perLook((): Blocker | undefined => {
  const { width, height } = viewport();
  const veil = stackAt(width / 2, height / 2).find((element) => coversWindow(element) && hasPageBeneath(element));
  return veil && { veil, panel: panelOver(veil) };
});

function isDeclaredDialog(element: Element): boolean {
  return element.matches(DIALOGS) || DIALOG_ROLES.has(declaredRoleOf(element) ?? "");
}

const blocker = perLook((): Blocker | undefined => {
  const open = queryAll("dialog,[aria-modal=true]").filter((at) => at.matches(DECLARED_MODAL) && isInView(at));
  const declared = open.findLast(isOnTop);
  const drawn = drawnBlocker();
  if (declared) return { panel: declared, veil: drawn?.veil };
  const last = open.at(-1);
  if (!drawn) return last && { panel: last };
  const within = queryAll(DIALOGS, drawn.panel).find(isInView);
  return { veil: drawn.veil, panel: closest(drawn.panel, isDeclaredDialog) ?? within ?? drawn.panel };
});

export function topModal(): Element | undefined {
  return blocker()?.panel;
}

/** A bare veil, as over a page that is loading, blocks it without being a dialog. */
export function isBareVeil(element: Element): boolean {
  return element === topModal() && !declaredRoleOf(element) && !hasContent(element);
}

/** An app that is drawn over its own loading screen is no dialog either. */
export function isInferredDialog(element: Element): boolean {
  // The first test is much the cheapest, and rules out nearly every element of nearly every page.
  if ((element.ariaModal !== "true" && !drawnBlocker()) || element !== topModal()) return false;
  return (
    hasContent(element) && !(coversWindow(element) && element.querySelector("main") && element.querySelector("nav"))
  );
}

const ownedPopups = perLook((panel: Element): Element[] =>
  queryAll("[aria-controls],[aria-owns]", panel)
    .filter((owner) => owner.ariaExpanded !== "false")
    .flatMap((owner) => [...referredBy(owner, "aria-controls"), ...referredBy(owner, "aria-owns")])
    .filter((popup) => closest(popup, floats) && !contains(popup, panel)),
);

/** A popup that was moved out of the dialog's markup, but is drawn above it. */
function isRaised(element: Element, { panel, veil }: Blocker): boolean {
  if (ownedPopups(panel).includes(element)) return true;
  if (!floats(element) || contains(element, panel) || element === veil || !isOnTop(element)) return false;
  const beneath = stackAt(...middleOf(element));
  if (beneath.includes(panel) || (veil && beneath.includes(veil))) return true;
  return element.matches(POPUPS) || element.querySelector(POPUPS) !== null;
}

const isAboveModal: (element: Element) => boolean = perLook((element: Element): boolean => {
  const top = blocker();
  if (!top || element === top.panel) return true;
  // Behind a native modal the browser itself makes everything inert.
  if (!top.panel.matches(":modal") && (element === top.veil || isRaised(element, top))) return true;
  const parent = parentOf(element);
  return parent !== null && isAboveModal(parent);
});

const isMarkedInert: (element: Element) => boolean = perLook((element: Element): boolean => {
  if (element.hasAttribute("inert")) return true;
  const parent = element.localName === "dialog" && element.matches(":modal") ? null : parentOf(element);
  return parent !== null && isMarkedInert(parent);
});

export function isInert(element: Element): boolean {
  return isMarkedInert(element) || !isAboveModal(element);
}
