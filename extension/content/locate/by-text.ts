// Finds the innermost elements that show a text, by going outwards from the text nodes that could be part of it.
import { EXACT, likeScorer, type TextScore, wordsOf } from "../../../shared/locate/score.ts";
import { asLabel, inLowerCase } from "../../../shared/locate/text.ts";
import { ancestorsOf, closest, parentOf } from "../tree/composed.ts";
import { perLook } from "../tree/look.ts";
import { flatText, isBlock, shownChildrenOf, type TextPiece, textPieces } from "../tree/text.ts";
import { isRendered } from "../tree/visibility.ts";
import { isSameName } from "./by-name.ts";

function holderOf(node: Node): Element | undefined {
  const holder = closest(node, (element) => element.localName !== "slot");
  return holder && isRendered(holder) ? holder : undefined;
}

/** Of the elements around each seed, the innermost with the best score. */
function grow(
  seeds: TextPiece[],
  length: number,
  rate: (text: string) => TextScore | undefined,
): Map<Element, TextScore> {
  const found = new Map<Element, TextScore>();
  for (const { node } of seeds) {
    let best: [Element, TextScore] | undefined;
    for (
      let at: Element | null | undefined = holderOf(node);
      at && at !== document.documentElement;
      at = parentOf(at)
    ) {
      const text = flatText(at);
      const rating = rate(text);
      if (rating && rating.score > (best?.[1].score ?? 0)) best = [at, rating];
      if (text.length >= length && (rating?.whole || isBlock(at) || text.length > 2 * length)) break;
    }
    if (best) found.set(...best);
  }
  for (const [element, { score }] of [...found]) {
    for (const outer of ancestorsOf(element)) if ((found.get(outer)?.score ?? 101) <= score) found.delete(outer);
  }
  return found;
}

/** `spare` is how many characters a text may have beyond its `opening`. */
function showing(opening: string, spare: number, isWanted: (text: string) => boolean): Element[] {
  const seeds = textPieces().filter(
    ({ text }) => opening.startsWith(text) || (text.length <= opening.length + spare && text.includes(opening)),
  );
  const rate = (text: string): TextScore | undefined => (isWanted(text) ? EXACT : undefined);
  return [...grow(seeds, opening.length, rate).keys()];
}

export const showingExactly = perLook((wanted: string): Element[] => {
  const opening = wanted.replace(/…$/, "");
  const spare = opening === wanted ? 0 : Number.POSITIVE_INFINITY;
  return showing(opening.toLowerCase(), spare, (text) => isSameName(text, wanted));
});

export function showingLike(like: string): Map<Element, TextScore> {
  const query = inLowerCase(like);
  const words = wordsOf(query);
  const seeds = textPieces().filter(({ text }) => words.some((word) => text.includes(word)) || query.startsWith(text));
  return grow(seeds, query.length, likeScorer(like));
}

/** The best places that show every word of a text. Only the likeliest are laid out, since a word may be everywhere. */
export function showingWhole(wanted: string, limit: number): Element[] {
  const query = inLowerCase(wanted);
  const longest = wordsOf(query).reduce((best, word) => (word.length > best.length ? word : best), "") || query;
  const holders = textPieces().filter(({ text }) => text.includes(longest) || query.startsWith(text));
  const distance = ({ text }: TextPiece): number => Math.abs(text.length - query.length);
  const lacks = ({ text }: TextPiece): number => Number(!text.includes(query));
  const seeds: TextPiece[] = [];
  for (const piece of holders.sort((one, other) => lacks(one) - lacks(other) || distance(one) - distance(other))) {
    if (holderOf(piece.node) && seeds.push(piece) === 2 * limit) break;
  }
  const whole = [...grow(seeds, query.length, likeScorer(wanted))].filter(([, match]) => match.whole);
  return whole
    .sort(([, a], [, b]) => b.score - a.score)
    .slice(0, limit)
    .map(([element]) => element);
}

/** A label may also be bare text between other things, with no element of its own. */
export function labelsSaying(label: string): Node[] {
  const wanted = asLabel(label);
  const elements = showing(wanted, " * :".length, (text) => asLabel(text) === wanted);
  const standsApart = (sibling: Node | undefined): boolean =>
    !sibling || (sibling instanceof Element && (isBlock(sibling) || !flatText(sibling) || sibling.matches("a,button")));
  const bare = textPieces().filter(({ node, text }) => {
    const holder = text.includes(wanted) && asLabel(text) === wanted && holderOf(node);
    if (!holder || elements.includes(holder)) return false;
    const siblings = shownChildrenOf(holder);
    const at = siblings.indexOf(node);
    return at >= 0 && standsApart(siblings[at - 1]) && standsApart(siblings[at + 1]);
  });
  return [...elements, ...bare.map(({ node }) => node)];
}

export const withOwnText = perLook((): Element[] => [
  ...new Set(textPieces().flatMap(({ node }) => holderOf(node) ?? [])),
]);
