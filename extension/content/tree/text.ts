// The text that a person sees. `innerText` would miss shadow roots and slots, and change the case of styled text.
import { inLowerCase, normalize } from "../../../shared/locate/text.ts";
import { allRoots, childrenOf, closest, hasShadowRoots, parentOf } from "./composed.ts";
import { perLook } from "./look.ts";
import { perMarkup } from "./markup.ts";
import { boxOf, displayOf, floats, isHidden, isRendered, styleOf } from "./visibility.ts";

const NO_TEXT = /^(select|textarea|iframe|canvas|video|audio|object)$/;
const CONTROLS = "a[href],button,input,select,textarea,summary,[role=button],[role=link]";
export const READABLE = /[\p{L}\p{N}]/u;
const LINE_LIMIT = 400;

export function isBlock(element: Element): boolean {
  return element.localName === "br" || !/^(inline|contents|ruby)/.test(displayOf(element));
}

/** A badge, a button or a cell within a line, which stands apart though no space may be written around it. */
function isInset(element: Element): boolean {
  return displayOf(element).startsWith("inline-") && !/^\D$/.test(element.textContent);
}

/** Text kept for screen readers alone is squeezed into a pixel, and a closed accordion to no height. */
export function isSqueezed(element: Element): boolean {
  const display = displayOf(element);
  const style = styleOf(element);
  if (display === "inline" || display === "contents" || style.overflowY === "visible") return false;
  return element.clientHeight === 0 || (style.position === "absolute" && element.clientWidth <= 1);
}

/** What floats out of a box with no height still shows, as a whole app may from its body. */
function escapeesOf(squeezed: Element): Node[] {
  const escapes = (child: Node): boolean => child instanceof Element && floats(child) && !isHidden(child);
  return squeezed.clientHeight === 0 ? childrenOf(squeezed).filter(escapes) : [];
}

/** The children that are laid out. Text under `visibility: hidden` is left out, but elements there may yet show. */
export const shownChildrenOf = perLook((element: Element): readonly Node[] => {
  if (NO_TEXT.test(element.localName)) return [];
  const closed = element instanceof HTMLDetailsElement && !element.open;
  let showsText: boolean | undefined;
  const shown: Node[] = [];
  for (const child of childrenOf(element)) {
    if (child instanceof Text) {
      showsText ??= !closed && styleOf(element).visibility === "visible";
      if (showsText) shown.push(child);
    } else if (child instanceof Element && (child.localName === "br" || isRendered(child))) {
      if (isSqueezed(child)) shown.push(...escapeesOf(child));
      else shown.push(child);
    }
  }
  return shown;
});

export interface TextPiece {
  node: Node;
  /** Normalised, in lower case, and never empty. */
  text: string;
}

function findPieces(root: Document | ShadowRoot): TextPiece[] {
  const found: TextPiece[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const data = node.nodeValue?.trim();
    // A short script is no cost, and is ruled out later with all else that is not rendered.
    const isCode = data && data.length > LINE_LIMIT && /^(SCRIPT|STYLE)$/.test(node.parentNode?.nodeName ?? "");
    const text = data && !isCode && inLowerCase(data);
    if (text) found.push({ node, text });
  }
  return found;
}

const piecesIn = perMarkup(findPieces, (root) => root === document);

/** Every text node of the document, hidden or not. */
export const textPieces = perLook((): readonly TextPiece[] =>
  hasShadowRoots() ? allRoots().flatMap(piecesIn) : piecesIn(document),
);

const keepsSpaces = perLook((element: Element): boolean => styleOf(element).whiteSpaceCollapse !== "collapse");

/** Visits text in reading order, with an element as it opens and closes, until `visit` gives true. */
function walk(node: Node, visit: (node: Node) => boolean, skips?: (node: Node) => boolean): boolean {
  if (visit(node)) return true;
  if (!(node instanceof Element)) return false;
  for (const child of shownChildrenOf(node)) if (!skips?.(child) && walk(child, visit, skips)) return true;
  return visit(node);
}

/** With a line for each block. It may stop once it has `limit` characters. */
export function visibleText(root: Node, limit = Number.POSITIVE_INFINITY, skips?: (node: Node) => boolean): string {
  const lines: string[] = [];
  let line = "";
  let size = 0;
  let verbatim = false;
  const endLine = (): void => {
    const text = verbatim ? line.trimEnd() : normalize(line);
    if (text) lines.push(text);
    size += text.length;
    line = "";
    verbatim = false;
  };
  walk(
    root,
    (node) => {
      if (node instanceof Text) {
        const { data } = node;
        const parent = /\n| {2}/.test(data) && parentOf(node);
        if (parent && keepsSpaces(parent)) verbatim = true;
        line += data;
      } else if (node instanceof Element) {
        if (isBlock(node)) endLine();
        else if (isInset(node)) line += " ";
      }
      return size > limit;
    },
    skips,
  );
  endLine();
  return lines.join("\n");
}

/** On one line, and cut short somewhere past what any name needs. */
export const flatText = perLook((node: Node): string => normalize(visibleText(node, 2000)));

/** What a dropdown shows when it is closed, so that opening it changes neither its name nor its value. */
export function faceText(dropdown: Element): string {
  const isPopup = (part: Node): boolean =>
    part instanceof Element &&
    (part.matches("[role=listbox],[role=menu]") || (floats(part) && boxOf(part).height > boxOf(dropdown).height));
  return normalize(visibleText(dropdown, 2000, isPopup));
}

/** The first text that says something: icons and ornaments are passed over. */
export const leadOf: (element: Element) => Text | undefined = perLook((element: Element) => {
  for (const child of shownChildrenOf(element)) {
    if (child instanceof Text && READABLE.test(child.data)) return child;
    const lead = child instanceof Element && child.ariaHidden !== "true" && leadOf(child);
    if (lead) return lead;
  }
  return undefined;
});

/** The line that `leadOf` is on. A control or badge beside the text is no part of it, unless `withControls`. */
export function firstLine(element: Element, withControls = false): string {
  const lead = leadOf(element);
  if (!lead) return "";
  const isEdge = (at: Element): boolean => isBlock(at) || (!withControls && (at.matches(CONTROLS) || isInset(at)));
  let line = "";
  let reached = false;
  walk(closest(lead, (at) => at === element || isEdge(at)) ?? element, (node) => {
    reached ||= node === lead;
    if (node instanceof Text) line += node.parentElement?.ariaHidden === "true" ? "" : node.data;
    else if (node instanceof Element && isEdge(node)) {
      if (reached) return true;
      line = "";
    } else if (node instanceof Element && isInset(node)) line += " ";
    return reached && line.length > LINE_LIMIT;
  });
  return normalize(line);
}
