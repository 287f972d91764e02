// The page's half of choosing in a dropdown that it draws itself: open it, find each option, see it taken, close it.
import type {
  Aim,
  AimParams,
  Choice,
  ChoiceState,
  Obstacle,
  OptionSearch,
  RareInputRequests,
  Uptake,
  WayOut,
} from "../../../shared/protocol/input.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import { soleOf } from "../../../shared/sole.ts";
import type { Found } from "../locate/found.ts";
import { uidOf } from "../locate/uids.ts";
import { closest, contains, focusedElement, parentOf, queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { topModal } from "../tree/modal.ts";
import { firstLine, flatText } from "../tree/text.ts";
import { DIALOGS, isHidden } from "../tree/visibility.ts";
import { approach, CHANGED, disabledObstacle } from "./approach.ts";
import { faceOf, isChosenAlready, isCommand, isMarked, isTaken, type Picked, showsExactly } from "./chosen.ts";
import { confirmersIn } from "./confirmers.ts";
import { isField, wrappersOf } from "./fields.ts";
import { noSuchOption, OPENERS, standInFor } from "./native-select.ts";
import { OptionList } from "./options.ts";
import { aim } from "./press.ts";
import { follow } from "./successor.ts";
import { spotOn } from "./surface.ts";
import { comesTrue } from "./timing.ts";

const SCROLL_MS = 1000;
/** How long a list may take to close by itself, and once it has been told to. */
const LINGER_MS = 150;
const CLOSE_MS = 500;

const STILL_SEARCHING: Obstacle = {
  outcome: "not_found",
  message: "Its list is too long to search in the time. Allow more with timeout_ms.",
};

/** The target, its label's control, the one dropdown that it wraps, or the one that it is part of. */
function controlOf(target: Element): Element {
  const element = (target instanceof HTMLLabelElement && target.control) || target;
  if (element instanceof HTMLSelectElement) return standInFor(element) ?? element;
  if (element.matches(`${OPENERS},[role=listbox],[role=menu],[role=tree]`)) return element;
  return soleOf(queryAll(OPENERS, element).filter((opener) => !isHidden(opener))) ?? element;
}

/** A kit may keep its real input out of the pointer's reach, and open for a press on what is drawn around it. */
function openerOf(control: Element): Element {
  if (!isField(control)) return control;
  const isReachable = (element: Element): boolean => element.clientWidth > 1 && spotOn(element) !== undefined;
  return [control, ...wrappersOf(control)].find(isReachable) ?? control;
}

function followControl(control: Element): () => Element | undefined {
  // With no role, only its class tells it from any other box.
  return follow(control, (copy): copy is Element => control.matches(OPENERS) || copy.className === control.className);
}

class Dropdown {
  readonly #found: Found;
  readonly #choices: Choice[];
  #latest: () => Element | undefined;
  readonly #original: Element;
  readonly #list = new OptionList(() => this.#control);
  /** Every option seen so far, which a filter or scrolling may since have removed. */
  readonly #seen = new Set<string>();
  readonly #tried = new Set<WayOut | "blur">();
  #pick: Picked | undefined;
  #lastOption: Element | undefined;

  constructor(found: Found, choices: Choice[]) {
    this.#found = found;
    this.#choices = choices;
    this.#original = controlOf(found.element);
    this.#latest = followControl(this.#original);
    this.#list.noteSurroundings(choices);
  }

  get #control(): Element {
    return this.#latest() ?? this.#original;
  }

  get isOpen(): boolean {
    const control = this.#control;
    const stated = control.ariaExpanded ?? parentOf(control)?.closest(OPENERS)?.ariaExpanded;
    if (stated === "true") return true;
    if (stated === "false") return false;
    return this.#showsLastOption() || this.#list.options().length > 0;
  }

  isFadingFrom(target: Element): boolean {
    return target === this.#found.element && this.#isFading();
  }

  async aimAtOpener(params: AimParams): Promise<Aim | { obstacle: Obstacle }> {
    const control = this.#control;
    const isFirstUse = !this.#lastOption && control === this.#original;
    const stillMatches = (): boolean => control.isConnected && (!isFirstUse || this.#found.stillMatches());
    if (!stillMatches()) return { obstacle: { ...CHANGED, isFinal: true } };
    const obstacle = look(() => disabledObstacle(control));
    if (obstacle) return { obstacle };
    const spot = await approach(control, { stillMatches }, params, (element) => spotOn(openerOf(element)));
    if ("obstacle" in spot) return spot;
    look(() => this.isOpen || this.#list.noteSurroundings(this.#choices));
    return aim(params, { element: look(() => openerOf(control)), stillMatches });
  }

  async find(choice: Choice, mayFilter: boolean): Promise<OptionSearch | { obstacle: Obstacle }> {
    const known = look(() => this.#lookFor(choice, mayFilter));
    if (known) return known;
    const isThrough = await this.#list.scrollUntil(() => look(() => !!this.#lookFor(choice, false)), SCROLL_MS);
    const obstacle = isThrough ? noSuchOption(choice, [...this.#seen]) : STILL_SEARCHING;
    return look(() => this.#lookFor(choice, false)) ?? { obstacle };
  }

  async aimAtOption(choice: Choice, params: AimParams): Promise<Aim | { obstacle: Obstacle }> {
    const [option, other] = look(() => this.#list.matches(choice));
    if (!option || other) return { obstacle: CHANGED };
    this.#pick = look(() => this.#pickOf(option, choice));
    const { label } = this.#pick;
    const stillMatches = (): boolean => option.isConnected && firstLine(option, true) === label;
    return aim(params, { element: option, stillMatches });
  }

  /** Goes on with the target as it has been found anew, after a re-render that left no one copy to follow. */
  adopt(target: Element): void {
    this.#latest = followControl(controlOf(target));
  }

  async choiceState(maxMs: number, atRest: boolean, signal: AbortSignal): Promise<ChoiceState> {
    await comesTrue(() => look(() => this.#uptake()) !== "missing", maxMs, signal);
    const mayChange = (): boolean => this.#uptake() === "marked" && (this.isOpen || this.#isFading());
    if (atRest) await comesTrue(() => !look(mayChange), CLOSE_MS, signal);
    return look(() => {
      const [uptake, isOpen] = [this.#uptake(), this.isOpen];
      const option = uptake === "marked" && isOpen && this.#pick?.option;
      return { uptake, isOpen, confirmers: option ? confirmersIn(this.#list.panelOf(option), option) : [] };
    });
  }

  /** The next thing to try on a list that stays open, or null when it has closed or nothing is left. */
  async wayOut(signal: AbortSignal): Promise<WayOut | null> {
    const closes = (maxMs: number): Promise<boolean> =>
      comesTrue(() => look(() => !this.#latest() || !this.isOpen), maxMs, signal);
    if (await closes(this.#tried.size === 0 ? LINGER_MS : CLOSE_MS)) return null;
    const focused = focusedElement();
    if (!this.#tried.has("blur") && isField(focused) && focused === look(() => this.#list.filter())) {
      this.#tried.add("blur");
      focused.blur();
      if (await closes(CLOSE_MS)) return null;
    }
    const way = look(() => this.#waysOut()).find((each) => !this.#tried.has(each));
    if (way) this.#tried.add(way);
    return way ?? null;
  }

  #pickOf(option: Element, { wanted }: Choice): Picked {
    const label = firstLine(option, true);
    const rivals = [...this.#seen].filter((text) => text !== label && text !== wanted);
    return { option, label, rivals, fullText: flatText(option), before: faceOf(this.#control, option) };
  }

  #uptake(): Uptake {
    const control = this.#latest();
    const pick = this.#pick;
    if (!control) return "gone";
    if (!pick) return "missing";
    if (isTaken(control, pick)) return "taken";
    // A list that closes by itself has accepted the click. One that is dismissed may have cancelled it.
    if (isMarked(control, pick.option)) return this.isOpen || this.#tried.size > 0 ? "marked" : "taken";
    return isCommand(control, pick.option) && !this.isOpen ? "command" : "missing";
  }

  #isFading(): boolean {
    return !this.isOpen && this.#showsLastOption();
  }

  #showsLastOption(): boolean {
    return this.#lastOption?.isConnected === true && !isHidden(this.#lastOption);
  }

  /** Escape would close a dialog around the control too, unless the list lies over all of it. */
  #waysOut(): WayOut[] {
    const control = this.#control;
    if (!spotOn(openerOf(control))) return ["escape"];
    const modal = topModal();
    const isInDialog = closest(control, (at) => at.matches(DIALOGS)) || (modal && contains(modal, control));
    return isInDialog ? ["click"] : ["escape", "click"];
  }

  #lookFor(choice: Choice, mayFilter: boolean): OptionSearch | { obstacle: Obstacle } | undefined {
    const control = this.#control;
    for (const text of this.#list.texts(choice.by)) this.#seen.add(text);
    const matches = this.#list.matches(choice);
    const [option] = matches;
    if (matches.length > 1) {
      const message = `${matches.length} of its options fit. It is open, so click the right one by its path.`;
      return { obstacle: { outcome: "ambiguous", message, isFinal: true } };
    }
    if (option) {
      this.#lastOption = option;
      return { state: isChosenAlready(control, option, firstLine(option, true)) ? "chosen" : "found" };
    }
    if (choice.by === "value") return undefined;
    // A list of several may leave out what has been chosen, and show it as a tag.
    const hasTag = isField(control) && showsExactly(faceOf(control), choice.wanted);
    if (hasTag && this.#seen.size > 0) return { state: "chosen" };
    if (!this.isOpen && this.#list.hasLost(choice)) return { state: "shut" };
    const filter = mayFilter && this.#list.filter();
    return filter ? { state: "unfiltered", filter: uidOf(filter) } : undefined;
  }
}

let dropdown: Dropdown | undefined;

function current(): Dropdown {
  if (!dropdown) throw new Error("No dropdown is ready.");
  return dropdown;
}

export async function readyDropdown({ choices }: { choices: Choice[] }, found: Found): Promise<{ isOpen: boolean }> {
  // A list that is still fading from the last choice would pass for a part of the page.
  await comesTrue(() => !look(() => dropdown?.isFadingFrom(found.element)), CLOSE_MS, found.signal);
  return look(() => {
    dropdown = new Dropdown(found, choices);
    return { isOpen: dropdown.isOpen };
  });
}

export function adoptDropdown(_params: object, { element }: Found): object {
  look(() => current().adopt(element));
  return {};
}

type DropdownMethod = "aim_opener" | "find_option" | "aim_option" | "option_taken" | "way_out";

export const dropdownHandlers: Handlers<Pick<RareInputRequests, DropdownMethod>> = {
  aim_opener: async (params) => ({ path: "", ...(await current().aimAtOpener(params)) }),
  find_option: async ({ choice, mayFilter }) => ({ path: "", ...(await current().find(choice, mayFilter)) }),
  aim_option: async ({ choice, ...params }) => ({ path: "", ...(await current().aimAtOption(choice, params)) }),
  option_taken: ({ maxMs, atRest }, signal) => current().choiceState(maxMs, atRest, signal),
  way_out: (_params, signal) => current().wayOut(signal),
};
