// Choosing in a `<select>`. Its list is drawn by the browser, out of the debugger's reach, so this is done by script.
import { clip, inLowerCase, normalize } from "../../../shared/locate/text.ts";
import type { Approach, Choice, Chooser, Obstacle } from "../../../shared/protocol/input.ts";
import { soleOf } from "../../../shared/sole.ts";
import { firstFew } from "../../../shared/wording.ts";
import type { Found } from "../locate/found.ts";
import { queuedTasksRun } from "../queued-tasks.ts";
import { queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { isHidden } from "../tree/visibility.ts";
import { approach, disabledObstacle, refusal } from "./approach.ts";
import { announceChange } from "./fields.ts";
import { present } from "./present.ts";
import { follow } from "./successor.ts";
import { anySpotOn } from "./surface.ts";
import { pageTurn } from "./timing.ts";
import { watchPage } from "./watch.ts";

export const OPENERS = "[role=combobox],[aria-haspopup]:not([aria-haspopup=false])";
const LISTED_OPTIONS = 12;

/** Exact matches, or failing those, the ones that differ only in case. */
export function amongOptions<Option>(options: Option[], wanted: string, textOf: (option: Option) => string): Option[] {
  const text = normalize(wanted);
  const exact = options.filter((option) => normalize(textOf(option)) === text);
  return exact.length > 0 ? exact : options.filter((option) => inLowerCase(textOf(option)) === text.toLowerCase());
}

/** Lists the options that there are, those that hold the wanted text first. */
export function noSuchOption({ by, wanted }: Choice, texts: string[]): Obstacle {
  const isNear = (text: string): number => Number(text.toLowerCase().includes(wanted.toLowerCase()));
  const nearestFirst = texts.toSorted((one, other) => isNear(other) - isNear(one));
  const quoted = nearestFirst.map((text) => JSON.stringify(clip(text, 60)));
  const has = texts.length > 0 ? `It has ${firstFew(quoted, LISTED_OPTIONS)}.` : "It shows none.";
  return { outcome: "not_found", message: `It has no option with the ${by} ${JSON.stringify(wanted)}. ${has}` };
}

/** The dropdown that a kit draws in place of a `<select>`, which it keeps out of sight. */
export function standInFor(select: HTMLSelectElement): Element | undefined {
  if (select.offsetWidth > 1) return undefined;
  const next = select.nextElementSibling;
  const [opener] = next ? [next, ...queryAll(OPENERS, next)].filter((at) => at.matches(OPENERS) && !isHidden(at)) : [];
  return select.parentElement?.closest(OPENERS) ?? opener;
}

function selectOf(element: Element): HTMLSelectElement | undefined {
  const inner = soleOf(queryAll("select", element).filter((select) => !isHidden(select)));
  const candidates = [element instanceof HTMLLabelElement ? element.control : element, inner];
  const select = candidates.find((candidate) => candidate instanceof HTMLSelectElement);
  return select && !standInFor(select) ? select : undefined;
}

function optionFor(select: HTMLSelectElement, choice: Choice): HTMLOptionElement | Obstacle {
  const options = [...select.options].filter((option) => !option.hidden);
  const textOf = (option: HTMLOptionElement): string => option[choice.by];
  const matches = amongOptions(options, choice.wanted, textOf);
  const [option] = matches;
  if (!option) return noSuchOption(choice, options.map(textOf));
  if (matches.some(({ value }) => value !== option.value)) {
    const values = matches.map(({ value }) => JSON.stringify(clip(value))).join(", ");
    return { outcome: "ambiguous", message: `Several options fit. Choose by value: ${values}.`, isFinal: true };
  }
  return option.matches(":disabled") ? { outcome: "disabled", message: "That option is disabled." } : option;
}

/** A field with a `<datalist>` takes a suggestion's value by typing. */
function suggestionFor(list: HTMLDataListElement, [choice, other]: Choice[]): Chooser | { obstacle: Obstacle } {
  if (!choice || other) return refusal("It takes exactly one option.");
  const options = [...list.options];
  const [option] = (["label", "value"] as const).flatMap((by) =>
    amongOptions(options, choice.wanted, (each) => each[by]),
  );
  const values = options.map(({ value }) => value);
  return option ? { kind: "suggesting", text: option.value } : { obstacle: noSuchOption(choice, values) };
}

let readied: { select: HTMLSelectElement; choices: Choice[] } | undefined;

export async function choose(
  params: Approach & { choices: Choice[] },
  found: Found,
): Promise<Chooser | { obstacle: Obstacle }> {
  const { element } = found;
  const select = look(() => selectOf(element));
  const obstacle = look(() => disabledObstacle(select ?? element));
  if (obstacle) return { obstacle };
  if (element instanceof HTMLInputElement && element.list) return suggestionFor(element.list, params.choices);
  if (!select) return { kind: "custom" };
  if (!select.multiple && params.choices.length !== 1) return refusal("It takes exactly one option.");
  const spot = await approach(select, found, params, anySpotOn);
  if ("obstacle" in spot) return spot;

  const picks = params.choices.map((choice) => optionFor(select, choice));
  const problem = picks.find((pick): pick is Obstacle => !(pick instanceof HTMLOptionElement));
  if (problem) return { obstacle: problem };
  readied = { select, choices: params.choices };
  watchPage();
  // Leaving the last field may load a page or open a dialog, which the worker must hear of before it commits.
  select.focus({ preventScroll: true });
  return { kind: "native" };
}

function holdsJust({ selectedOptions }: HTMLSelectElement, picks: HTMLOptionElement[]): boolean {
  const values = new Set(picks.map(({ value }) => value));
  return selectedOptions.length === values.size && [...selectedOptions].every(({ value }) => values.has(value));
}

export async function commitChoice(): Promise<{ problem?: string }> {
  const changed = { problem: "Its options have just changed. Try again." };
  if (!readied?.select.isConnected) return changed;
  const { select, choices } = readied;
  // The page may have drawn them anew as the focus moved.
  const picks = choices.map((choice) => optionFor(select, choice));
  if (!picks.every((pick) => pick instanceof HTMLOptionElement)) return changed;
  if (holdsJust(select, picks)) return {};
  const latest = follow(select, (copy) => copy instanceof HTMLSelectElement);
  for (const option of select.options) option.selected = picks.includes(option);
  present.announce?.("hit");
  announceChange(select);
  await queuedTasksRun();
  await pageTurn({ handlersAreOver: true });
  const now = latest() ?? select;
  if (holdsJust(now, picks)) return {};
  return { problem: `The page set it back to ${JSON.stringify(clip(now.selectedOptions[0]?.label ?? ""))}.` };
}
