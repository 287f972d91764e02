// Runs the filters of a search over this document.
import { CONTROL_ROLES, DECLARED_CONTROL_ROLES, rolesMeantBy } from "../../../shared/locate/roles.ts";
import { EXACT, likeScorer, type TextScore } from "../../../shared/locate/score.ts";
import { normalize } from "../../../shared/locate/text.ts";
import type { Entry } from "../../../shared/protocol/page.ts";
import type { Filters } from "../../../shared/verbs/target.ts";
import { closest, queryAll } from "../tree/composed.ts";
import { isInert } from "../tree/modal.ts";
import { nameOf, otherNamesOf } from "../tree/names.ts";
import { hasRole, isControl, mightHaveRole, roleOf } from "../tree/roles.ts";
import { statesOf } from "../tree/states.ts";
import { flatText } from "../tree/text.ts";
import { isHidden, isInView } from "../tree/visibility.ts";
import type { ResolvedAnchor } from "./anchors.ts";
import { hasName, isSameName, mayBeCalled, SMALL_POOL, withAnyWord, withName, withRole } from "./by-name.ts";
import { showingExactly, showingLike, withOwnText } from "./by-text.ts";

export interface Hit extends TextScore {
  element: Element;
  plain: boolean;
  distance?: number;
}

const STRUCTURAL = /^(under|in_row|in_section)$/;

function hasAttributes(element: Element, attr: Filters["attr"] = {}): boolean {
  return Object.entries(attr).every(([name, value]) => element.getAttribute(name) === value);
}

function hasStates(element: Element, wanted: Filters["state"]): boolean {
  if (!wanted) return true;
  const own = statesOf(element);
  const derived = { enabled: !own.disabled, visible: true, offscreen: !isInView(element), inert: isInert(element) };
  const states = new Map(Object.entries({ ...own, ...derived }));
  return Object.entries(wanted).every(([name, value]) => (states.get(name) ?? false) === value);
}

export class Search {
  readonly #filters: Filters;
  readonly #anchors: ResolvedAnchor[];
  readonly #exact: string | undefined;
  readonly #scorer: ((name: string) => TextScore | undefined) | undefined;
  readonly #wantsHidden: boolean;

  constructor(filters: Filters, anchors: ResolvedAnchor[], entry?: Entry, wantsHidden = false) {
    this.#filters = filters;
    this.#anchors = anchors.filter(({ key }) => !entry?.passes.includes(key));
    this.#exact = filters.text_exact === undefined ? undefined : normalize(filters.text_exact);
    this.#scorer = filters.like === undefined ? undefined : likeScorer(filters.like);
    this.#wantsHidden = wantsHidden;
  }

  hits(): Hit[] {
    if (this.#anchors.some(({ relation }) => !relation)) return [];
    const words = [this.#filters.role ?? []].flat();
    if (words.length === 0) return this.#withAnyRole();
    const strict = this.#withRoles(words, false);
    if (strict.some((hit) => hit.whole)) return strict;
    const loose = this.#withRoles(words, true);
    return loose.some((hit) => hit.whole) || strict.length === 0 ? loose : strict;
  }

  /** The plain text that fits, whatever role was asked for. */
  textHits(): Hit[] {
    const { like } = this.#filters;
    const shown = this.#exact === undefined ? [...(like ? showingLike(like).keys() : [])] : showingExactly(this.#exact);
    return shown.flatMap((inner) => {
      const text = flatText(inner);
      const pressable = closest(inner, (at) => flatText(at) !== text || isControl(at));
      const element = pressable && flatText(pressable) === text ? pressable : inner;
      return this.#hit(element, this.#rate(text), !isControl(element)) ?? [];
    });
  }

  /** Whether a hit's name and surroundings still fit. Its states may change as it is pressed. */
  stillFits({ element, whole }: Hit): boolean {
    const names = [nameOf(element), flatText(element), ...otherNamesOf(element)];
    const named = names.some((name) => this.#rate(name) && (this.#rate(name)?.whole || !whole));
    const placed = this.#placeOf(element) !== undefined;
    return placed && hasAttributes(element, this.#filters.attr) && (named || hasName(element, this.#exact ?? "\0"));
  }

  get #hasText(): boolean {
    return this.#exact !== undefined || this.#scorer !== undefined;
  }

  #rate(name: string): TextScore | undefined {
    if (this.#exact !== undefined && !isSameName(name, this.#exact)) return undefined;
    return this.#scorer ? this.#scorer(name) : EXACT;
  }

  /** Undefined unless the element stands as the anchors require. */
  #placeOf(element: Element): { distance?: number } | undefined {
    let distance: number | undefined;
    for (const { key, relation } of this.#anchors) {
      const pixels = relation?.(element);
      if (pixels === undefined) return undefined;
      if (!STRUCTURAL.test(key)) distance = (distance ?? 0) + pixels;
    }
    return { distance };
  }

  #hit(element: Element, rating: TextScore | undefined, plain = false): Hit | undefined {
    const place = rating && hasAttributes(element, this.#filters.attr) && this.#placeOf(element);
    if (!place || isHidden(element) !== this.#wantsHidden || !hasStates(element, this.#filters.state)) return undefined;
    return { score: rating.score, whole: rating.whole, element, plain, distance: place.distance };
  }

  #byName(pool: Element[]): Hit[] {
    const scorer = this.#scorer;
    // A pool that was chosen by exact name, or with no text at all, needs no second look at its names.
    return pool.flatMap((at) => this.#hit(at, scorer ? this.#placeOf(at) && scorer(nameOf(at)) : EXACT) ?? []);
  }

  #named(roles: string[]): Hit[] {
    const { like } = this.#filters;
    if (this.#exact !== undefined) return this.#byName(withName(roles, this.#exact));
    if (like === undefined || mightHaveRole(roles.join(" ")).length <= SMALL_POOL) return this.#byName(withRole(roles));
    const hits = this.#byName(withAnyWord(roles, like));
    // Among many, a misspelt name is looked for only when no word is right.
    return hits.length > 0 ? hits : this.#byName(withAnyWord(roles, like, this.#scorer));
  }

  #byAnyName(pool: Element[], plain: (element: Element) => boolean = () => false): Hit[] {
    return pool.flatMap((element) => {
      if (!this.#hit(element, EXACT)) return [];
      const names = this.#hasText ? [nameOf(element), ...otherNamesOf(element).filter(Boolean)] : [""];
      const [best] = names.flatMap((name) => this.#rate(name) ?? []).sort((one, other) => other.score - one.score);
      return this.#hit(element, best, plain(element)) ?? [];
    });
  }

  #withRoles(words: string[], loosely: boolean): Hit[] {
    const roles = words.flatMap((word) => rolesMeantBy(word, loosely));
    const hits = loosely ? this.#byAnyName(this.#loosePool(roles)) : this.#named(roles);
    if (roles.includes("generic")) hits.push(...this.#byAnyName(queryAll("body *").filter((at) => !roleOf(at))));
    if (!roles.includes("text")) return hits;
    const texts = this.#hasText ? this.textHits() : this.#byName(withOwnText());
    return merged(
      hits,
      texts.map((hit) => ({ ...hit, plain: false })),
    );
  }

  #loosePool(roles: string[]): Element[] {
    if (this.#exact !== undefined) return mayBeCalled(roles, this.#exact).filter((element) => hasRole(element, roles));
    return this.#filters.like === undefined ? withRole(roles) : withAnyWord(roles, this.#filters.like);
  }

  #withAnyRole(): Hit[] {
    const [attribute] = Object.entries(this.#filters.attr ?? {});
    if (attribute) return this.#byAnyName(queryAll(`[${CSS.escape(attribute[0])}="${CSS.escape(attribute[1])}"]`));
    if (!this.#hasText) {
      const controls = this.#byName(withRole([...CONTROL_ROLES]));
      return controls.length > 0 ? controls : this.#byName(withOwnText());
    }
    const controls = this.#named(DECLARED_CONTROL_ROLES);
    const hits = merged(controls, this.textHits());
    if (controls.some((hit) => hit.whole)) return hits;
    const hinted = queryAll("[aria-label],[alt],[title]").filter((element) => !flatText(element));
    const others = this.#byAnyName([...this.#loosePool(DECLARED_CONTROL_ROLES), ...hinted], (at) => !isControl(at));
    return merged(
      others.filter((hit) => hit.whole),
      hits,
    );
  }
}

/** Leaves out of `more` what `hits` has, and text that is only a part of it. */
function merged(hits: Hit[], more: Hit[]): Hit[] {
  const known = new Map(hits.map((hit) => [hit.element, hit]));
  const kept = [...known.values()];
  const isCovered = (hit: Hit) => (at: Element) =>
    known.has(at) && (at === hit.element || known.get(at)?.whole || !hit.whole);
  return [...kept, ...more.filter((hit) => !closest(hit.element, isCovered(hit)))];
}
