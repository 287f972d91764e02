// A row is named by its first line, so its name is made of whole texts that it holds. Finding those needs no style.
import { parentOf, withAncestors } from "../tree/composed.ts";
import { headingsIn } from "../tree/sections.ts";
import { READABLE, type TextPiece, textPieces } from "../tree/text.ts";

const KEY_LENGTH = 4;
/** How many of a name's characters have a bit to say that a text accounts for them. */
const TRACKED = 30;
/** How much of the end of a name that was cut short is looked for within longer texts. */
const TAIL_LENGTH = 20;

/** Where each piece is in the list, by how it starts. A listing looks up every row that it names. */
const indexes = new WeakMap<readonly TextPiece[], Map<string, number[]>>();

function indexOf(pieces: readonly TextPiece[]): Map<string, number[]> {
  const index = indexes.get(pieces) ?? Map.groupBy(pieces.keys(), (at) => pieces[at]?.text.slice(0, KEY_LENGTH) ?? "");
  indexes.set(pieces, index);
  return index;
}

/** The pieces that are a part of a name, or in which it was cut short, in the order of the document. */
function piecesOf(name: string): TextPiece[] {
  const pieces = textPieces();
  if (name.endsWith("…")) {
    const tail = name.slice(0, -1).slice(-TAIL_LENGTH);
    return pieces.filter(({ text }) => name.includes(text) || text.includes(tail));
  }
  const index = indexOf(pieces);
  const keys = new Set<string>();
  for (let start = 0; start < name.length; start++) {
    for (let length = 1; length <= KEY_LENGTH; length++) keys.add(name.slice(start, start + length));
  }
  return [...keys]
    .flatMap((key) => index.get(key)?.filter((at) => name.includes(pieces[at]?.text ?? "")) ?? [])
    .sort((one, other) => one - other)
    .flatMap((at) => pieces[at] ?? []);
}

/** A bit for each place in a name that a text could fill. */
function placesOf(text: string, name: string): number {
  let places = 0;
  for (let start = name.indexOf(text); start >= 0 && start < TRACKED; start = name.indexOf(text, start + 1)) {
    for (let at = start; at < Math.min(start + text.length, TRACKED); at++) places |= 1 << at;
  }
  return places;
}

/** None for a name that was cut short; nor beyond ASCII, where a text may change as it is joined to the next. */
function placesToFill(name: string): number {
  if (/[^ -~]/.test(name)) return 0;
  return [...name.slice(0, TRACKED)].reduce((places, char, at) => places | (Number(READABLE.test(char)) << at), 0);
}

/** Every element whose texts could make up the name of a row, in the order of the document. */
export function holdersOfRowName(wanted: string): Element[] {
  const name = wanted.toLowerCase();
  const isWordy = READABLE.test(name);
  const pieces = piecesOf(name).filter(({ text }) => !isWordy || READABLE.test(text));
  const filled = new Map<Element, number>();
  for (const { node, text } of pieces) {
    const places = placesOf(text, name);
    for (let at = parentOf(node); at && places & ~(filled.get(at) ?? 0); at = parentOf(at)) {
      filled.set(at, places | (filled.get(at) ?? 0));
    }
  }
  const needed = placesToFill(name);
  // A row answers to its heading too, whose words may come in part from pictures and labels.
  const mayBeNamed = (at: Element): boolean => (needed & ~(filled.get(at) ?? 0)) === 0 || headingsIn(at).length > 0;
  return [...withAncestors(pieces.map(({ node }) => node))].filter((at) => at instanceof Element).filter(mayBeNamed);
}
