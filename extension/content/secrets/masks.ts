// Covers secrets while a screenshot is taken. Highlights and animations change no node or attribute, and they move
// with what they cover.
import type { TextRange } from "../../../shared/protocol/secrets.ts";
import { type Piece, textOf } from "./pieces.ts";

const NAME = "masked";
const GREY = "#808080";
/** With no contrast, and something opaque behind its text, a box is one flat grey whatever its own styles say. */
const FLAT: Keyframe = { filter: "contrast(0)", backgroundColor: GREY, boxShadow: `inset 0 0 0 9999px ${GREY}` };
/** Masks come off by themselves if the worker never says so. */
const LIFETIME_MS = 60_000;

let listed: Piece[] = [];
let masked: { pieces: Piece[]; undo: (() => void)[] } = { pieces: [], undo: [] };

/** Gives the texts that `mask` will count its places in. */
export function listForMasking(pieces: Piece[]): string[] {
  // A picture that is described by a secret, such as a QR code, shows it.
  listed = pieces.filter(({ attribute }) => !attribute || attribute === "alt");
  return listed.map(({ text }) => text);
}

function flatten(element: Element): void {
  const animation = element.animate([FLAT, FLAT], LIFETIME_MS);
  masked.undo.push(() => animation.cancel());
}

function highlight(ranges: Range[]): void {
  const sheet = new CSSStyleSheet();
  // Narrower selectors would restyle less of the page, but miss text on a styled first line.
  sheet.replaceSync(
    `::highlight(${NAME}),:host::highlight(${NAME}){color:transparent;background:${GREY};text-shadow:none}`,
  );
  for (const root of new Set(ranges.map((range) => range.startContainer.getRootNode()))) {
    if (!(root instanceof Document || root instanceof ShadowRoot)) continue;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    masked.undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  }
  CSS.highlights.set(NAME, Object.assign(new Highlight(...ranges), { priority: 2 ** 30 }));
  masked.undo.push(() => CSS.highlights.delete(NAME));
}

export function mask(places: TextRange[] | "everything"): void {
  unmask();
  const timer = setTimeout(unmask, LIFETIME_MS);
  masked.undo.push(() => clearTimeout(timer));
  if (places === "everything") {
    const hidden = document.documentElement.animate({ opacity: [0, 0] }, LIFETIME_MS);
    masked.undo.push(() => hidden.cancel());
    return;
  }
  const ranges: Range[] = [];
  for (const [index, start, end] of places) {
    const piece = listed[index];
    if (!piece) continue;
    const { node } = piece;
    masked.pieces.push(piece);
    if (!(node instanceof Text)) flatten(node);
    else if (node.parentElement instanceof SVGElement) {
      flatten(node.parentElement.ownerSVGElement ?? node.parentElement);
    } else if (end <= node.length) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  if (ranges.length > 0) highlight(ranges);
}

/** Gives false if a masked text was replaced, since its replacement was not masked. */
export function unmask(): boolean {
  const { pieces, undo } = masked;
  masked = { pieces: [], undo: [] };
  for (const step of undo) step();
  return pieces.every(({ node, text }) => node.isConnected && textOf(node) === text);
}
