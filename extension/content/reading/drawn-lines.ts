// The lines that a code editor or a terminal has drawn. It reuses its elements as it scrolls, so their order means
// nothing, and where they are on screen is what counts.
import { canvasOf } from "../tree/relays.ts";
import { leadOf, shownChildrenOf } from "../tree/text.ts";
import { boxOf, floats, hasArea, styleOf } from "../tree/visibility.ts";

/** A layer with text of its own, such as a pinned line or a list of suggestions. */
function isCover(element: Element): boolean {
  return floats(element) && styleOf(element).backgroundColor.startsWith("rgb(") && leadOf(element) !== undefined;
}

function isUnder(box: DOMRect, cover: DOMRect): boolean {
  return isLevelWith(box, cover) && box.left >= cover.left && box.left < cover.right;
}

function isLevelWith(box: DOMRect, { top, bottom }: DOMRect): boolean {
  return middleOf(box) > top && middleOf(box) < bottom;
}

/** Adds a node's texts to those that were drawn before it, less any that it covers. */
function withTextsIn(before: Node[], node: Node): Node[] {
  if (!(node instanceof Element)) {
    before.push(node);
    return before;
  }
  const showing = isCover(node) ? before.filter((text) => !isUnder(boxOf(text), boxOf(node))) : before;
  return shownChildrenOf(node).reduce(withTextsIn, showing);
}

function middleOf({ top, bottom }: DOMRect): number {
  return (top + bottom) / 2;
}

function linesOf(texts: Node[]): Node[][] {
  const lines: Node[][] = [];
  for (const text of texts.toSorted((one, other) => middleOf(boxOf(one)) - middleOf(boxOf(other)))) {
    const [first] = lines.at(-1) ?? [];
    if (first && isLevelWith(boxOf(text), boxOf(first))) lines.at(-1)?.push(text);
    else lines.push([text]);
  }
  return lines.map((line) => line.sort((one, other) => boxOf(one).left - boxOf(other).left));
}

/** With their numbers, if those are drawn too. Empty where the text is painted on a `<canvas>`. */
export function drawnLines(relay: Element): string {
  const canvas = canvasOf(relay);
  if (!canvas) return "";
  const isInside = (box: DOMRect): boolean => hasArea(box) && isLevelWith(box, boxOf(canvas));
  const spaced = (text: Node, at: number, line: Node[]): string => {
    const before = line[at - 1];
    const isApart = before && boxOf(text).left - boxOf(before).right > 2;
    return (isApart ? " " : "") + text.nodeValue;
  };
  return linesOf(withTextsIn([], canvas).filter((text) => isInside(boxOf(text))))
    .map((line) => line.map(spaced).join("").replaceAll("\u00a0", " ").trimEnd())
    .join("\n");
}
