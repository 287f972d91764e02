// Matches a path from its last segment upwards, so only the ancestors of real candidates are ever named.
import { formatPath, type Segment } from "../../../shared/locate/path.ts";
import { canonicalRole, ROW_ROLES, rolesMeantBy } from "../../../shared/locate/roles.ts";
import { normalize } from "../../../shared/locate/text.ts";
import type { Progress } from "../../../shared/protocol/page.ts";
import { hasShadowRoots, parentOf, queryAll } from "../tree/composed.ts";
import { perLook } from "../tree/look.ts";
import { isInert } from "../tree/modal.ts";
import { rowNameOf } from "../tree/names.ts";
import { perSearch } from "../tree/recheck.ts";
import { hasRole, isRow, roleOf } from "../tree/roles.ts";
import { isLoneRow } from "../tree/rows.ts";
import { headingsIn } from "../tree/sections.ts";
import { isHidden } from "../tree/visibility.ts";
import { hasName, hasOtherName, isSameName, mayBeCalled } from "./by-name.ts";
import { showingExactly, withOwnText } from "./by-text.ts";

const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const MANY = 40;
const FEW_CONTENTS = 100;
const FROM_THE_TOP: Progress = { done: 0, direct: true };

export function testIdOf(element: Element): string | undefined {
  return TEST_ID_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

const textHolders = perLook(
  (name: string | undefined) => new Set(name === undefined ? withOwnText() : showingExactly(name)),
);

/** `loosely` admits other names, stand-in roles and rows with no siblings. */
function fits(element: Element, { role, name, id, testId }: Segment, loosely: boolean): boolean {
  if (id !== undefined && element.getAttribute("id") !== id) return false;
  if (testId !== undefined && testIdOf(element) !== testId) return false;
  if (role === "text") return textHolders(name).has(element);
  // An id names one element, whatever role it turns out to have.
  if (role === "generic" && id === undefined && roleOf(element)) return false;
  if (role !== undefined && role !== "generic" && !hasRole(element, rolesMeantBy(role, loosely))) {
    if (!loosely || name === undefined) return false;
    if (role === "row") return isLoneRow(element) && isSameName(rowNameOf(element), name);
    // Cards that repeat are rows, and a person may still call one a section.
    return role === "region" && headingsIn(element).length > 0 && isRow(element) && hasOtherName(element, name);
  }
  return name === undefined || hasName(element, name) || (loosely && hasOtherName(element, name));
}

/** Holds every element that fits the segment, and is cheap to make. */
function roughPoolFor({ role, name, id, testId }: Segment, loosely: boolean): Element[] {
  if (id !== undefined) return queryAll(`[id="${CSS.escape(id)}"]`);
  if (testId !== undefined) return queryAll(TEST_ID_ATTRIBUTES.map((key) => `[${key}="${CSS.escape(testId)}"]`).join());
  if (role === "text") return [...textHolders(name)];
  if (role === undefined || role === "generic") return queryAll("body *");
  return mayBeCalled(rolesMeantBy(role, loosely), name ?? "");
}

function allInside(outers: Element[]): Element[] {
  return [...new Set(outers.flatMap((at) => queryAll("*", at)))];
}

class Pool {
  readonly rough: Element[];
  readonly fits: (element: Element) => boolean;
  #exact: Element[] | undefined;

  constructor(segment: Segment, loosely: boolean) {
    this.rough = roughPoolFor(segment, loosely);
    this.fits = (element) => fits(element, segment, loosely);
  }

  get exact(): Element[] {
    this.#exact ??= this.rough.filter(this.fits);
    return this.#exact;
  }
}

const contentsIfFew = perLook(({ exact }: Pool): Element[] | undefined => {
  const size = exact.reduce((sum, at) => sum + at.getElementsByTagName("*").length, 0);
  return size <= FEW_CONTENTS ? allInside(exact) : undefined;
});

/** No watch sees into a shadow root. */
const pools = perSearch(
  () => new Map<string, Pool>(),
  () => !hasShadowRoots(),
);

function poolFor(segment: Segment, loosely: boolean): Pool {
  const key = `${loosely} ${formatPath([{ ...segment, index: undefined }])}`;
  const pool = pools().get(key) ?? new Pool(segment, loosely);
  pools().set(key, pool);
  return pool;
}

/** Good for one look. */
export class PathMatcher {
  readonly #segments: Segment[];
  readonly #progress: Progress;
  readonly #loose: ReadonlySet<number>;
  readonly #verdicts: Map<Element, boolean>[];
  readonly #groups = new Map<number, Map<Element | Document | undefined, Element[]>>();

  constructor(segments: readonly Segment[], progress = FROM_THE_TOP, loose: ReadonlySet<number> = new Set()) {
    this.#segments = segments.map(({ role, name, ...rest }) => ({
      ...rest,
      role: role && canonicalRole(role),
      name: name && normalize(name),
    }));
    this.#progress = progress;
    this.#loose = loose;
    this.#verdicts = segments.map(() => new Map());
  }

  get isLoose(): boolean {
    return this.#loose.size > 0;
  }

  /** The same path, for another look. */
  renewed(): PathMatcher {
    return new PathMatcher(this.#segments, this.#progress, this.#loose);
  }

  /** Hidden ones too. */
  all(depth = this.#segments.length - 1): Element[] {
    const segment = this.#segments[depth];
    if (!segment) return [];
    return this.#candidates(segment, depth).filter((element) => this.#isPlaced(element, depth, segment));
  }

  shown(depth?: number): Element[] {
    return this.all(depth).filter((element) => !isHidden(element));
  }

  matches(element: Element, depth = this.#segments.length - 1): boolean {
    const segment = this.#segments[depth];
    const verdicts = this.#verdicts[depth];
    if (!segment || !verdicts) return false;
    const verdict =
      verdicts.get(element) ??
      (fits(element, segment, this.#loose.has(depth)) && this.#isPlaced(element, depth, segment));
    verdicts.set(element, verdict);
    return verdict;
  }

  /** Where a path that matches nothing first fails, and how many elements fit that segment but for its index. */
  breakage(): { depth: number; count: number } | undefined {
    const depth = this.#segments.findIndex((_, at) => this.shown(at).length === 0);
    if (depth < 0) return undefined;
    const unindexed = this.#segments.map((segment, at) => (at === depth ? { ...segment, index: undefined } : segment));
    return { depth, count: new PathMatcher(unindexed, this.#progress, this.#loose).shown(depth).length };
  }

  /** Among the visible elements that fit a segment inside the same match of the one before. */
  indexOf(element: Element, depth: number): number {
    let groups = this.#groups.get(depth);
    const segment = this.#segments[depth];
    if (!groups && segment) {
      const shown = this.#candidates(segment, depth).filter((candidate) => !isHidden(candidate));
      groups = Map.groupBy(shown, (candidate) => this.#scopeOf(candidate, depth));
      this.#groups.set(depth, groups);
    }
    return groups?.get(this.#scopeOf(element, depth))?.indexOf(element) ?? -1;
  }

  /** How far the path has got on reaching a frame. `whole` lets it end there, as a path that names a scope may. */
  progressAt(frame: Element, whole = false): Progress {
    for (let done = this.#segments.length - (whole ? 0 : 1); done > this.#progress.done; done--) {
      if (this.matches(frame, done - 1)) return { done, direct: true };
      if (this.#scopeOf(frame, done)) return { done, direct: false };
    }
    return { done: this.#progress.done, direct: false };
  }

  /** A segment is read loosely only where nothing fits it strictly, so a loose reading never competes with an exact one. */
  loosened(counts: (element: Element) => boolean): PathMatcher {
    let matcher: PathMatcher = this;
    for (let depth = this.#progress.done; depth < this.#segments.length; depth++) {
      const isLast = depth === this.#segments.length - 1;
      if (matcher.shown(depth).some((element) => !isLast || counts(element))) continue;
      matcher = new PathMatcher(this.#segments, this.#progress, new Set([...matcher.#loose, depth]));
      if (matcher.shown(depth).length === 0) break;
    }
    return matcher;
  }

  /** Among many twins, it is quicker to find the row that the path names than to name every twin and its row. */
  #candidates(segment: Segment, depth: number): Element[] {
    const inDialogs = this.#inSmallDialogs(depth);
    if (inDialogs) return inDialogs.filter((element) => fits(element, segment, this.#loose.has(depth)));
    const pool = poolFor(segment, this.#loose.has(depth));
    const rowDepth = this.#segments.findLastIndex(
      ({ role = "", name }, at) => at < depth && ROW_ROLES.has(role) && name,
    );
    const row = pool.rough.length > MANY && rowDepth >= this.#progress.done && this.#segments[rowDepth];
    if (!row) return pool.exact;
    const rows = poolFor(row, this.#loose.has(rowDepth)).exact;
    if (rows.length > MANY) return pool.exact;
    return allInside(rows).filter(pool.fits);
  }

  /** Everything in the dialogs that the path leads through, if that is quicker to try than to search the page. */
  #inSmallDialogs(depth: number): Element[] | undefined {
    const at = this.#segments.findLastIndex(({ role }, place) => place < depth && role === "dialog");
    const dialog = at >= this.#progress.done && this.#segments[at];
    return dialog ? contentsIfFew(poolFor(dialog, this.#loose.has(at))) : undefined;
  }

  #scopeOf(element: Element, depth: number): Element | Document | undefined {
    if (depth <= this.#progress.done) return document;
    for (let at = parentOf(element); at; at = parentOf(at)) if (this.matches(at, depth - 1)) return at;
    return undefined;
  }

  #isPlaced(element: Element, depth: number, { index }: Segment): boolean {
    if (depth < this.#progress.done || !this.#scopeOf(element, depth)) return false;
    if (index === undefined) return true;
    // An index counts within one document, so it does not reach into a frame that the path leaves out.
    return (depth > this.#progress.done || this.#progress.direct) && this.indexOf(element, depth) === index;
  }
}

/**
 * The strict reading of a path if that finds anything, else the loose one. `forInput` passes over what is inert: a
 * dialog's role-less Delete is the one meant, rather than the button behind it.
 */
export function bestMatcher(
  segments: Segment[],
  progress?: Progress,
  forInput = false,
): { matcher: PathMatcher; elements: Element[] } {
  const counts = (element: Element): boolean => !forInput || !isInert(element);
  const strict = new PathMatcher(segments, progress);
  const elements = strict.shown();
  if (elements.some(counts)) return { matcher: strict, elements };
  const matcher = strict.loosened(counts);
  return { matcher, elements: matcher.shown() };
}
