// Finds elements by role and name. Names are costly, so raw text rules out nearly every element first.
import { ROW_ROLES } from "../../../shared/locate/roles.ts";
import { wordsOf } from "../../../shared/locate/score.ts";
import { bareLabel, clip, OUTLINE_LIMITS } from "../../../shared/locate/text.ts";
import { hasShadowRoots, queryAll, shadowHolders, withAncestors } from "../tree/composed.ts";
import { ANY_FIELD } from "../tree/declared-roles.ts";
import { perLook } from "../tree/look.ts";
import { perMarkup } from "../tree/markup.ts";
import { nameOf, otherNamesOf } from "../tree/names.ts";
import { hasRole, mightHaveRole } from "../tree/roles.ts";
import { READABLE } from "../tree/text.ts";
import { holdersOfRowName } from "./row-text.ts";
import { mayGoByIcon, wrappersIn } from "./unseen-words.ts";

const FIELDS = `${ANY_FIELD},[role=checkbox],[role=radio],[role=switch],[role=slider],[role=listbox],[role=spinbutton]`;
const LABELLED = "[aria-label],[aria-labelledby]";
const NAME_SOURCES = `${FIELDS},${LABELLED},[role=searchbox],[alt],[title],label,optgroup,form,table`;
/** Naming this many elements takes a few milliseconds. */
export const SMALL_POOL = 500;
/** Naming this many is quicker than ruling any out. */
const TINY_POOL = 30;
/** A longer text has nearly every kind of character. */
const MAX_SIEVED = 200;
/** A shorter name with an ellipsis, such as "Delete…", is more likely a whole one. */
const MIN_CUT_NAME = 24;

/** Elements whose name may hold words that their own text does not. */
const namedFromElsewhere = perLook((): Set<Node> => {
  const sources = queryAll(NAME_SOURCES);
  const controls = sources.flatMap((source) => (source instanceof HTMLLabelElement && source.control) || []);
  return withAncestors([...sources, ...controls, ...shadowHolders()]);
});

/** A dialog may be inferred from how the page is drawn. */
function isFoundByMarkup(roleList: string): boolean {
  return !hasShadowRoots() && !roleList.includes("dialog");
}

/** For each element that might have the roles, the text that its names are drawn from; empty when that is not known. */
const rawTextsOf = perMarkup((roleList: string): string[] => {
  const elsewhere = namedFromElsewhere();
  return mightHaveRole(roleList).map((element) => {
    const text = elsewhere.has(element) ? "" : element.textContent.trim();
    // An icon has no words, and is named by its tooltip.
    return READABLE.test(text) ? text : "";
  });
}, isFoundByMarkup);

const wrappersOf = perMarkup((roleList: string): Element[][] => {
  const raws = rawTextsOf(roleList);
  return mightHaveRole(roleList).map((element, index) => (raws[index] ? wrappersIn(element) : []));
}, isFoundByMarkup);

/** For each element that might have the roles, whether its raw text may say nothing of its name just now. */
const unsievedOf = perLook((roleList: string): boolean[] => {
  const wrappers = wrappersOf(roleList);
  return mightHaveRole(roleList).map((element, index) => mayGoByIcon(element, wrappers[index] ?? []));
});

/** The same for a text as it is written and as a style sheet may draw it, however its accents are stored. */
function folded(text: string): string {
  return text.toUpperCase().normalize("NFD");
}

function lettersOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}]/gu, "");
}

/** Hidden text and white space may come between a name's letters, but their order holds. */
function holdsInOrder(raw: string, letters: string): boolean {
  for (let index = 0, at = -1; index < letters.length; index++) {
    at = raw.indexOf(letters.charAt(index), at + 1);
    if (at < 0) return false;
  }
  return true;
}

/** A test of raw texts. A long one is costly to fold, and nearly always passes as it is. */
function mayHold(name: string): (raw: string) => boolean {
  const [letters, foldedLetters] = [lettersOf(name), lettersOf(folded(name))];
  return (raw) => holdsInOrder(raw, letters) || holdsInOrder(folded(raw), foldedLetters);
}

/** A bit for each kind of character in a text. A text that lacks one of a name's bits cannot hold that name. */
function bitsOf(text: string): number {
  let bits = 0;
  for (let index = 0; index < text.length; index++) bits |= 1 << (text.charCodeAt(index) % 32);
  return bits;
}

const rawBitsOf = perMarkup(
  (roleList: string): number[] =>
    rawTextsOf(roleList).map((raw) => (raw && raw.length < MAX_SIEVED ? bitsOf(folded(raw)) : ~0)),
  isFoundByMarkup,
);

/** A listing looks up every name that it gives, so `needed` rules out most texts before they are read. */
function withRawText(roles: readonly string[], test: (raw: string) => boolean, needed = 0): Element[] {
  const roleList = roles.join(" ");
  const pool = mightHaveRole(roleList);
  const raws = rawTextsOf(roleList);
  const bits = needed === 0 ? [] : rawBitsOf(roleList);
  const unsieved = unsievedOf(roleList);
  const found: Element[] = [];
  for (let index = 0; index < pool.length; index++) {
    if (((bits[index] ?? ~0) & needed) !== needed && !unsieved[index]) continue;
    const element = pool[index];
    const raw = raws[index];
    if (element && (!raw || unsieved[index] || test(raw))) found.push(element);
  }
  return found;
}

function rowsThatMayBeCalled(roles: readonly string[], wanted: string): Element[] {
  const holders = holdersOfRowName(wanted);
  const labelled = labelledRows();
  if (labelled.size === 0 && !hasShadowRoots()) return holders;
  const candidates = new Set([...holders, ...labelled]);
  return mightHaveRole(roles.join(" ")).filter((element) => candidates.has(element));
}

const labelledRows = perLook(
  () => new Set(queryAll(`${LABELLED},article[title]`).filter((at) => hasRole(at, [...ROW_ROLES, "article"]))),
);

/** Every element that has one of the roles and this among its names, and a few that do not. Hidden ones too. */
export function mayBeCalled(roles: readonly string[], wanted: string): Element[] {
  const areRows =
    roles.some((role) => ROW_ROLES.has(role)) && roles.every((role) => ROW_ROLES.has(role) || role === "article");
  if (areRows && wanted !== "") return rowsThatMayBeCalled(roles, wanted);
  const all = mightHaveRole(roles.join(" "));
  if (wanted === "" || all.length <= TINY_POOL) return all;
  return withRawText(roles, mayHold(wanted), bitsOf(lettersOf(folded(wanted))));
}

export function isSameName(name: string, wanted: string): boolean {
  if (name === wanted || !wanted.endsWith("…")) return name === wanted;
  const limits = wanted.length < MIN_CUT_NAME ? [] : Object.values(OUTLINE_LIMITS);
  return clip(name) === wanted || limits.some((limit) => clip(name, limit) === wanted);
}

export function hasName(element: Element, wanted: string): boolean {
  const name = nameOf(element);
  return isSameName(name, wanted) || (name === bareLabel(wanted) && element.matches(FIELDS));
}

export function hasOtherName(element: Element, wanted: string): boolean {
  return wanted !== "" && otherNamesOf(element).some((name) => isSameName(name, wanted));
}

export function withRole(roles: readonly string[]): Element[] {
  return mightHaveRole(roles.join(" ")).filter((element) => hasRole(element, roles));
}

/** Hidden ones too. */
export function withName(roles: readonly string[], wanted: string): Element[] {
  return mayBeCalled(roles, wanted).filter((element) => hasRole(element, roles) && hasName(element, wanted));
}

/** Those whose name may share a word with `like`, or whose raw text passes `isClose`. */
export function withAnyWord(roles: readonly string[], like: string, isClose?: (raw: string) => unknown): Element[] {
  const words = wordsOf(like.toLowerCase()).map((word) => /[\p{L}\p{N}]+/u.exec(word)?.[0] ?? "");
  const isAscii = !/[^ -~]/.test(like);
  const anyWord = new RegExp(words.join("|"), "iu");
  const pool = withRawText(roles, (raw) => anyWord.test(isAscii ? raw : raw.normalize()) || !!isClose?.(raw));
  return pool.filter((element) => hasRole(element, roles));
}
