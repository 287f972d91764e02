// Getting an element ready for input: enabled, at rest, in view and uncovered.
import type { Approach, Obstacle, Ready } from "../../../shared/protocol/input.ts";
import { askForFrames, nextFrame } from "../drawing.ts";
import type { Found } from "../locate/found.ts";
import { labelOf } from "../locate/segments.ts";
import { queuedTasksRun } from "../queued-tasks.ts";
import { factsOf } from "../teach/facts.ts";
import { ancestorsOf, closest, contains } from "../tree/composed.ts";
import { imageOf } from "../tree/image-maps.ts";
import { labelsOf } from "../tree/labels.ts";
import { look } from "../tree/look.ts";
import { roleOf } from "../tree/roles.ts";
import { isDisabled } from "../tree/states.ts";
import { hasArea, isRendered } from "../tree/visibility.ts";
import { isPinned, slideClear } from "./bars.ts";
import { present } from "./present.ts";
import { hitAt, pointsOn, type Spot, spotOn } from "./surface.ts";
import { delay, firstFrame } from "./timing.ts";

const MOVES = /^(transform|translate|scale|top|left|right|bottom|(max|min)?(height|width)|margin)/i;
const MAX_MOTION_MS = 1000;
/** Bars may be pinned to any edge, so the middle comes first. */
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
const SCROLLING_ATTEMPTS = 3;
const SPOTS_IN_TURN = 25;

export const UNDRAWN: Obstacle = {
  outcome: "stale",
  message: "Chrome has not drawn the page yet. Try again.",
  isUndrawn: true,
};
export const CHANGED: Obstacle = { outcome: "stale", message: "It keeps changing before it can be used. Try again." };

export function refusal(message: string): { obstacle: Obstacle } {
  return { obstacle: { outcome: "rejected", message, isFinal: true } };
}

export function disabledObstacle(element: Element): Obstacle | undefined {
  const control = (element instanceof HTMLLabelElement && element.control) || element;
  const message = "It stayed disabled. Do what the page needs first, such as filling in a required field.";
  return isDisabled(control) ? { outcome: "disabled", message } : undefined;
}

/** Many kits ignore presses while a dialog or menu is still on its way in. A colour's fade does not count. */
function entrancesOf(element: Element): Animation[] {
  return [element, ...ancestorsOf(element)].flatMap((at) =>
    at.getAnimations().filter(({ playState, effect }) => {
      if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
      const { endTime, localTime } = effect.getComputedTiming();
      const changing = effect.getKeyframes().flatMap(Object.keys);
      const matters = changing.some((name) => MOVES.test(name) || (name === "opacity" && at !== element));
      return matters && Number(endTime) - Number(localTime) < MAX_MOTION_MS;
    }),
  );
}

function coverOver(element: Element): Obstacle {
  const [point] = pointsOn(element);
  const hit = point && hitAt(point);
  if (!hit) return { outcome: "covered", message: "No scrolling brings it into the window." };
  if (contains(element, hit)) {
    return { outcome: "ambiguous", message: "Other controls fill it. Name the one to press.", isFinal: true };
  }
  if (contains(hit, element)) {
    return { outcome: "covered", message: "It takes no pointer input, or is clipped away.", hoverAt: point };
  }
  const cover = closest(hit, (at) => !contains(at, element) && roleOf(at)) ?? hit;
  return { outcome: "covered", message: `${labelOf(cover)} is over it. Close or finish that first.`, hoverAt: point };
}

export function scrollTo(element: Element, block: ScrollLogicalPosition): void {
  const hasBox = (at: Element): boolean => isRendered(at) && hasArea(at.getBoundingClientRect());
  const drawn = (element instanceof HTMLAreaElement && imageOf(element)) || element;
  const shown = [drawn, ...labelsOf(element), ...element.children, ...ancestorsOf(element)].find(hasBox);
  const inline = block === "center" ? "nearest" : "center";
  shown?.scrollIntoView({ block, inline, behavior: "instant" });
}

/** Scrolling can move an element out from under a bar, but not from under what scrolls with it. */
function mayScrollClear(element: Element): boolean {
  const [point] = pointsOn(element);
  const hit = point && hitAt(point);

  return !hit || contains(hit, element) || closest(hit, isPinned) !== undefined || !isRendered(element);
}

export async function approach(
  element: Element,
  found: Pick<Found, "stillMatches">,
  { attempt, reveal }: Approach,
  findSpot: (element: Element, skip?: number) => Spot | undefined = spotOn,
): Promise<Spot | { obstacle: Obstacle }> {
  if (!(await firstFrame())) return { obstacle: UNDRAWN };
  const entrances = look(() => entrancesOf(element));
  if (entrances.length > 0) {
    askForFrames();
    await Promise.race([Promise.allSettled(entrances.map(({ finished }) => finished)), delay(MAX_MOTION_MS)]);
    // Kits note the end in an event handler or a timer.
    await nextFrame();
    if (!found.stillMatches()) return { obstacle: CHANGED };
  }
  let spot = reveal ? undefined : look(() => findSpot(element));
  // What covers a frame cannot be seen from inside it, so each attempt offers another alignment and another spot.
  const turn = reveal ? Math.max(attempt - 1, 0) : 0;
  const align = (block: ScrollLogicalPosition): boolean => {
    look(() => scrollTo(element, block));
    return true;
  };
  const moves = [
    () => align(ALIGNMENTS[turn] ?? "center"),
    () => slideClear(element, () => findSpot(element)),
    () => look(() => mayScrollClear(element)) && align("end"),
    () => look(() => mayScrollClear(element)) && align("start"),
  ];
  for (const move of attempt < SCROLLING_ATTEMPTS ? moves : moves.slice(0, 1)) {
    if (spot) break;
    if (!move()) continue;
    await nextFrame();
    await queuedTasksRun();
    // A virtual list gives its nodes to other rows as it scrolls.
    if (!found.stillMatches()) return { obstacle: CHANGED };
    spot = look(() => findSpot(element, turn % SPOTS_IN_TURN));
  }
  return spot ?? { obstacle: look(() => coverOver(element)) };
}

/** Makes an element method that answers with the element's path, as it was before the method did anything. */
export function readying<Params, Details extends object>(
  method: (
    params: Params,
    found: Found,
  ) => Promise<Details | { obstacle: Obstacle }> | Details | { obstacle: Obstacle },
): (params: Params, found: Found) => Promise<Ready<Details>> {
  return async (params, found) => {
    present.found = found;
    return { path: found.path, facts: factsOf(found.element), ...(await method(params, found)) };
  };
}
