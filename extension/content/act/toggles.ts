// Reading what `check` and `expand` set.
import type { Aim, AimParams, InputRequests, Obstacle, Toggle } from "../../../shared/protocol/input.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import { soleOf } from "../../../shared/sole.ts";
import type { Found } from "../locate/found.ts";
import { heldTasksRun } from "../queued-tasks.ts";
import { closest, contains, queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { isControl, roleOf } from "../tree/roles.ts";
import { statesOf } from "../tree/states.ts";
import { isHidden } from "../tree/visibility.ts";
import { refusal } from "./approach.ts";
import { present } from "./present.ts";
import { aim } from "./press.ts";
import { comesTrue } from "./timing.ts";

const HOLDERS: Record<Toggle, string> = {
  checked: "input[type=checkbox],input[type=radio],[aria-checked],[aria-pressed]",
  expanded: "summary,details,[aria-expanded]",
};

/** The target, its label's field, the control that it is part of, or the one such control inside it. */
function holderOf(element: Element, toggle: Toggle): Element | undefined {
  const label = closest(element, (at) => at instanceof HTMLLabelElement);
  const labelled = label instanceof HTMLLabelElement ? label.control : undefined;
  const inner = soleOf(queryAll(HOLDERS[toggle], element).filter((holder) => holder.localName !== "details"));
  const candidates = [element, labelled, closest(element, isControl), inner];
  return candidates.find((candidate) => candidate?.matches(HOLDERS[toggle])) ?? undefined;
}

function stateOf(element: Element, toggle: Toggle): boolean | "mixed" | undefined {
  const holder = holderOf(element, toggle);
  const states = holder && statesOf(holder);
  return toggle === "checked" ? (states?.checked ?? states?.pressed) : states?.expanded;
}

function readToggle(
  { toggle, wanted }: { toggle: Toggle; wanted: boolean },
  { element }: Found,
): { isSo: boolean; isMixed: boolean } | { obstacle: Obstacle } {
  return look(() => {
    const state = stateOf(element, toggle);
    if (state === undefined) return refusal(`It does not say whether it is ${toggle}. Use api.click, and look.`);
    const isRadio = /radio$/.test(roleOf(holderOf(element, toggle) ?? element) ?? "");
    if (isRadio && state && !wanted) return refusal("A radio is unticked by checking another one in its group.");
    return { isSo: state === wanted, isMixed: state === "mixed" };
  });
}

export function toggleState(params: { toggle: Toggle; wanted: boolean }, found: Found): { isSo: boolean } {
  const state = readToggle(params, found);
  return { isSo: "isSo" in state && state.isSo };
}

/** A row or a card is pressed on its box, since a press elsewhere on it may do something else. */
export async function aimAtToggle(
  params: AimParams & { toggle: Toggle; wanted: boolean },
  found: Found,
): Promise<Aim | { isSo: true } | { obstacle: Obstacle }> {
  const state = readToggle(params, found);
  if ("obstacle" in state) return state;
  if (state.isSo) return { isSo: true };
  const holder = look(() => holderOf(found.element, params.toggle));
  const handle = holder instanceof HTMLDetailsElement ? holder.querySelector("summary") : holder;
  const isInside = handle && look(() => contains(found.element, handle) && !isHidden(handle));
  const aimed = await aim(params, isInside ? { element: handle, stillMatches: found.stillMatches } : found);
  return { ...aimed, isMixed: state.isMixed };
}

export const toggled: Handlers<InputRequests>["toggled"] = async ({ toggle, wanted, maxMs }, signal) => {
  const element = present.found?.element;
  if (!element) return null;
  await heldTasksRun();
  const isSo = await comesTrue(
    () => !element.isConnected || look(() => stateOf(element, toggle)) === wanted,
    maxMs,
    signal,
  );
  return element.isConnected ? isSo : null;
};
