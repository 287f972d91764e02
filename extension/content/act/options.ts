// The options of a dropdown that the page draws: what it owns, what it holds, or what appears when it opens.
import { normalize } from "../../../shared/locate/text.ts";
import type { Choice } from "../../../shared/protocol/input.ts";
import { nextFrame } from "../drawing.ts";
import { ancestorsOf, closest, contains, elementAt, focusedElement, queryAll, referredBy } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { nameOf } from "../tree/names.ts";
import { firstLine, flatText, isBlock, visibleText } from "../tree/text.ts";
import { floats, isShown, styleOf } from "../tree/visibility.ts";
import { fieldsIn, isNative, wrappersOf } from "./fields.ts";
import { amongOptions } from "./native-select.ts";

export const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=radio]";
const MAYBE_OPTIONS = "li,a,button,label,div,span,td,p";
const MAX_OPTION_PARTS = 5;
const NEARBY_LEVELS = 3;
/** How far below or above a control its list is looked for. */
const PROBE_PIXELS = 24;
const MAX_LISTED_TEXT = 4000;
const MIN_LIST_HEIGHT = 40;
const OVERLAP = 0.8;

export function dataValueOf(option: Element): string {
  return option.getAttribute("data-value") ?? option.getAttribute("value") ?? "";
}

function scrolls(element: Element): boolean {
  const { scrollHeight, clientHeight } = element;
  return clientHeight > MIN_LIST_HEIGHT && scrollHeight > clientHeight + 1 && styleOf(element).overflowY !== "visible";
}

/** A filter marks the part of each option that fits, and such a part is no option. */
function isWholeLine(element: Element): boolean {
  const block = closest(element, isBlock) ?? element;
  const lines = visibleText(block, MAX_LISTED_TEXT).split("\n").map(normalize);
  return lines.includes(flatText(element)) || element.matches("a,button,label");
}

/** The innermost elements, whatever their role, that show the wanted text. */
function plainMatches({ by, wanted }: Choice, isEligible: (element: Element) => boolean): Element[] {
  const word = wanted.toLowerCase().match(/\S+/)?.[0] ?? "";
  const mayShowIt = (element: Element): boolean =>
    element.childElementCount <= MAX_OPTION_PARTS && element.textContent.toLowerCase().includes(word);
  const likely = by === "value" ? queryAll("[data-value]") : queryAll(MAYBE_OPTIONS).filter(mayShowIt);
  const textOf = by === "value" ? dataValueOf : (element: Element) => firstLine(element, true);
  const matches = amongOptions(likely.filter(isShown).filter(isEligible), wanted, textOf);
  // A grid may show the text in hundreds of cells, which are too many to compare in pairs.
  const outer = new Set(matches.flatMap(ancestorsOf));
  const innermost = matches.filter((match) => !outer.has(match));
  return by === "value" ? innermost : innermost.filter(isWholeLine);
}

export class OptionList {
  readonly #control: () => Element;
  /** What showed before it opened. Such a thing elsewhere on the page is none of its options. */
  #earlier = new Set<Element | undefined>();
  /** How far down the search by scrolling has got. */
  #searchedTo = 0;

  constructor(control: () => Element) {
    this.#control = control;
  }

  /** Call it while the list is closed. */
  noteSurroundings(choices: Choice[]): void {
    const plain = choices.flatMap((choice) => plainMatches(choice, () => true));
    const layers = this.#probes().map((hit) => this.#layerOf(hit));
    const around = plain.flatMap((match) => [match, ...ancestorsOf(match)]);
    this.#earlier = new Set([...queryAll(OPTIONS).filter(isShown), ...around, ...layers]);
  }

  /** Whether the wanted option showed earlier and has gone, as when a click closes a list that was open. */
  hasLost({ wanted }: Choice): boolean {
    const wasWanted = (element: Element): boolean => normalize(element.textContent) === normalize(wanted);
    return [...this.#earlier].some((element) => element && wasWanted(element) && !isShown(element));
  }

  /** Those that have an option's role. */
  options(): Element[] {
    const isOurs = this.#membership();
    return queryAll(OPTIONS).filter((option) => isOurs(option) && isShown(option));
  }

  /** The elements that hold the open list. */
  popups(): Element[] {
    const drawn = this.#probes().map((hit) => this.#layerOf(hit));
    const fresh = drawn.filter((layer): layer is Element => layer !== undefined && !this.#earlier.has(layer));
    return [...this.#owned(), ...fresh.slice(0, 1)];
  }

  /** All that opened with an option, which may be more than the list that the control owns. */
  panelOf(option: Element): Element {
    const control = this.#control();
    return this.#layerOf(option) ?? ancestorsOf(option).findLast((at) => !contains(at, control)) ?? option;
  }

  /** What there is to choose from, as labels or values. */
  texts(by: Choice["by"]): string[] {
    const options = this.options();
    if (by === "value") return options.map(dataValueOf).filter(Boolean);
    if (options.length > 0) return options.map((option) => nameOf(option));
    return this.popups().flatMap((popup) => visibleText(popup, MAX_LISTED_TEXT).split("\n").filter(Boolean));
  }

  matches(choice: Choice): Element[] {
    const all = this.#allMatches(choice);
    // The control's own display of its choice may pass for an option.
    const listed = all.filter((match) => this.#layerOf(match));
    return listed.length > 0 ? listed : all;
  }

  #allMatches(choice: Choice): Element[] {
    const { by, wanted } = choice;
    const options = this.options();
    if (options.length === 0) return plainMatches(choice, this.#plainMembership());
    if (by === "value") return amongOptions(options, wanted, dataValueOf);
    const named = amongOptions(options, wanted, (option) => nameOf(option));
    // An option may have a second line that describes it.
    return named.length > 0 ? named : amongOptions(options, wanted, (option) => firstLine(option, true));
  }

  /** The field that narrows the list. */
  filter(): HTMLElement | undefined {
    const control = this.#control();
    const layers = this.options()
      .slice(0, 1)
      .flatMap((option) => this.#layerOf(option) ?? []);
    const fields = [control, ...[control, ...this.popups(), ...layers].flatMap(fieldsIn)].filter(isNative);
    const usable = fields.filter((field) => !field.readOnly && field.inputMode !== "none");
    return usable.find((field) => field === focusedElement()) ?? usable[0];
  }

  /** A long list may draw only the options in view. Gives false if time ran out first; the next call goes on. */
  async scrollUntil(isFound: () => boolean, maxMs: number): Promise<boolean> {
    const list = look(() => this.#scroller());
    const deadline = performance.now() + maxMs;
    while (list && this.#searchedTo < list.scrollHeight) {
      if (performance.now() > deadline) return false;
      list.scrollTo({ top: this.#searchedTo, behavior: "instant" });
      await nextFrame();
      if (isFound()) break;
      const drawn = look(() => this.options()).reduce((sum, option) => sum + option.clientHeight, 0);
      this.#searchedTo += Math.max(list.clientHeight, drawn, MIN_LIST_HEIGHT) * OVERLAP;
    }
    this.#searchedTo = 0;
    return true;
  }

  #scroller(): Element | undefined {
    const control = this.#control();
    const [first] = this.options();
    const candidates = first ? ancestorsOf(first) : this.popups().flatMap((popup) => [popup, ...queryAll("*", popup)]);
    return candidates.find((element) => (element === control || !contains(element, control)) && scrolls(element));
  }

  #owned(): Element[] {
    const control = this.#control();
    const owners = [control, ...queryAll("[aria-controls],[aria-owns]", control)];
    const owned = owners.flatMap((owner) => [...referredBy(owner, "aria-controls"), ...referredBy(owner, "aria-owns")]);
    // A kit may name a stub that it keeps for screen readers, inside the list that it draws.
    const drawn = owned.flatMap((popup) => (isShown(popup) ? popup : (this.#layerOf(popup) ?? [])));
    return drawn.filter((popup) => isShown(popup) && !contains(popup, control));
  }

  /** What is drawn just below and just above the control. */
  #probes(): Element[] {
    const control = this.#control();
    const face = (isNative(control) && wrappersOf(control)[1]) || control;
    const { left, width, top, bottom } = face.getBoundingClientRect();
    const x = left + Math.min(width / 2, PROBE_PIXELS);
    return [bottom + PROBE_PIXELS, top - PROBE_PIXELS].flatMap((y) => elementAt(x, y) ?? []);
  }

  #layerOf(element: Element): Element | undefined {
    const control = this.#control();
    return [element, ...ancestorsOf(element)].findLast((at) => floats(at) && !contains(at, control));
  }

  #membership(): (option: Element) => boolean {
    const control = this.#control();
    const owned = this.#owned();
    return (option) => {
      if (option === control) return false;
      if (owned.some((popup) => contains(popup, option))) return true;
      if (owned.length > 0) return false;
      return !this.#earlier.has(option) || (option.matches(OPTIONS) && contains(control, option));
    };
  }

  /** With no role to go by, text that merely turns up somewhere on the page must not pass for an option. */
  #plainMembership(): (element: Element) => boolean {
    const control = this.#control();
    const isOurs = this.#membership();
    const popups = this.popups();
    const nearby = [control, ...ancestorsOf(control).slice(0, NEARBY_LEVELS)].findLast(
      (at) => at !== document.documentElement,
    );
    const isPlaced = (element: Element): boolean =>
      popups.some((popup) => contains(popup, element)) ||
      (popups.length === 0 && (contains(nearby ?? control, element) || this.#layerOf(element) !== undefined));
    return (element) =>
      isOurs(element) && isPlaced(element) && !closest(element, (at) => at.matches("[role=alert],[role=status]"));
  }
}
