// The page's half of a press: aim, then check again as each real event arrives, and swallow what would miss.
import type { Aim, AimParams, Gesture, Obstacle } from "../../../shared/protocol/input.ts";
import type { Point } from "../../../shared/protocol/page.ts";
import { askForFrames } from "../drawing.ts";
import type { Found } from "../locate/found.ts";
import { uidOf } from "../locate/uids.ts";
import { closest, contains, focusedElement, shadowRootOf } from "../tree/composed.ts";
import { visibleFrames } from "../tree/frames.ts";
import { look } from "../tree/look.ts";
import { recheck } from "../tree/recheck.ts";
import { roleOf } from "../tree/roles.ts";
import { isHidden, isShown } from "../tree/visibility.ts";
import { approach, disabledObstacle } from "./approach.ts";
import { Guard, swallow } from "./guard.ts";
import { editorIn, watchForEditor } from "./in-place.ts";
import { present } from "./present.ts";
import { isStrayRelease } from "./stray-release.ts";
import { anySpotOn, hitAt, reaches, type Spot, spotOn } from "./surface.ts";

type Pressed = Pick<Found, "element" | "stillMatches">;

const MAX_DRIFT_PIXELS = 4;
const ACTS_ON_CLICK = /^(button|link|checkbox|radio|switch)$/;
const ACTS_ON_PRESS = /^(textbox|searchbox|spinbutton|combobox|slider)$/;

/** The event's own target is checked too, since a hover handler may have changed the page since it was chosen. */
function landsOn(event: MouseEvent, test: (hit: Element) => boolean): boolean {
  const hit = hitAt({ x: event.clientX, y: event.clientY });
  const [target] = event.composedPath();
  if (!hit || !test(hit) || !(target instanceof Element)) return false;
  // A host stands for what its closed root hides. Any other ancestor has captured the pointer, and takes the click.
  return test(target) || (shadowRootOf(target) !== null && contains(target, hit));
}

function guardMove({ element, stillMatches }: Pressed, { surface }: Spot): void {
  // Chrome delivers a move with the next frame.
  askForFrames();
  const guard = new Guard();
  guard.on(["pointermove", "mousemove"], (event) => {
    const isOnIt = look(
      () => landsOn(event, (hit) => contains(surface, hit) || contains(element, hit)) && stillMatches(),
    );
    guard.verdict = isOnIt ? "hit" : "swallowed";
    guard.conclude();
  });
}

function expansionOf(element: Element): string | null | undefined {
  return closest(element, (at) => at.ariaExpanded)?.ariaExpanded;
}

/** Gives a test, for when no click follows the press, of whether the press was all that the element needed. */
function pressSufficed({ element, stillMatches }: Pressed): () => boolean {
  const role = roleOf(element) ?? "";
  const [expansion, { x, y }] = [expansionOf(element), element.getBoundingClientRect()];
  return () => {
    if (ACTS_ON_PRESS.test(role) || expansionOf(element) !== expansion) return true;
    if (ACTS_ON_CLICK.test(role)) return false;
    if (!element.isConnected || isHidden(element)) return true;
    const box = element.getBoundingClientRect();
    return box.x === x && box.y === y && stillMatches();
  };
}

/** About the element last pressed. */
let hasOpenedEditor = (): boolean => false;

function guardPress(pressed: Pressed, { surface, point }: Spot, gesture: Gesture): void {
  const { element, stillMatches } = pressed;
  const guard = new Guard();
  const wanted = gesture === "double_click" ? 2 : 1;
  const mayOpenEditor = !ACTS_ON_CLICK.test(roleOf(element) ?? "");
  hasOpenedEditor = (): boolean => false;
  const isSame = (): boolean => stillMatches() || hasOpenedEditor();
  const sufficed = pressSufficed({ element, stillMatches: isSame });
  let [downs, ups] = [0, 0];
  let isSwallowing = false;
  /** Once the release has reached it too, whatever becomes of it is the page's answer. */
  let wasReleasedOnIt = false;
  let isStray = false;

  // While the window is zoomed or resized, a press can fall outside it. With no frame to land in, it then did nothing.
  if (window === top && visibleFrames().length === 0) guard.verdict = "swallowed";
  guard.on(["pointermove", "mousemove", "mousedown", "mouseup", "click"], () => {
    if (downs === 0) guard.verdict = "none";
  });

  present.isPointerOnAim = false;
  guard.on(["pointermove"], ({ clientX, clientY }) => {
    present.isPointerOnAim = Math.hypot(clientX - point.x, clientY - point.y) < MAX_DRIFT_PIXELS;
  });

  guard.on(["pointerdown"], (event) => {
    const isFirst = ++downs === 1;
    // The first of two clicks may rightly change the element's name.
    const isRight = (): boolean => !isFirst || (stillMatches() && !disabledObstacle(element));
    if (isSwallowing) return;
    isSwallowing = !look(() => landsOn(event, (hit) => reaches(element, surface, hit)) && isRight());
    guard.verdict = isSwallowing && isFirst ? "swallowed" : "lost";
    if (isSwallowing) return;
    if (gesture !== "down" && event.button === 0) {
      if (isFirst && mayOpenEditor) hasOpenedEditor = recheck(() => watchForEditor(element));
      return;
    }
    guard.verdict = "hit";
    guard.conclude();
    if (event.button !== 0) keepBrowserOut();
  });
  const isStillOnIt = (event: MouseEvent): boolean =>
    look(() => landsOn(event, (hit) => contains(surface, hit)) && (downs > 1 || isSame()));
  guard.on(["pointerup"], (event) => {
    isStray = look(() => isStrayRelease(event, surface));
    if (++ups < wanted) return;
    wasReleasedOnIt = !isSwallowing && isStillOnIt(event);
    // The click comes in this same task, if at all.
    void scheduler.postTask(() => {
      const isDone = (): boolean => sufficed() || (wasReleasedOnIt && !isShown(element));
      if (!isSwallowing && guard.verdict === "lost" && look(isDone)) guard.verdict = "hit";
      guard.conclude();
    });
  });
  guard.on(["pointerdown", "mousedown", "pointerup", "mouseup", "auxclick", "dblclick", "contextmenu"], (event) => {
    if (isSwallowing || (isStray && event.type.endsWith("up"))) swallow(event);
  });
  guard.on(["click"], (event) => {
    // A label passes its click on to its field.
    if (event.composedPath()[0] === element && surface !== element && ups < wanted) return;
    const followsRelease = wasReleasedOnIt && event.composedPath().includes(surface);
    if (isSwallowing || !(followsRelease || isStillOnIt(event))) return swallow(event);
    if (ups < wanted) return;
    guard.verdict = "hit";
    guard.conclude();
  });
}

/** The browser's own menu would open over the person's work, and a middle press would paste their selection. */
function keepBrowserOut(): void {
  const signal = AbortSignal.timeout(500);
  addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  addEventListener("paste", swallow, { capture: true, signal });
}

let aimedAt: Element | undefined;

export async function aim(params: AimParams, pressed: Pressed): Promise<Aim | { obstacle: Obstacle }> {
  const { element } = pressed;
  const isMove = params.gesture === "move";
  const obstacle = isMove ? undefined : look(() => disabledObstacle(element));
  if (obstacle) return { obstacle };
  const spot = await approach(element, pressed, params, isMove ? anySpotOn : spotOn);
  if ("obstacle" in spot) return spot;
  // An unused guard's verdict must go ahead of the answer, or the worker would take it for this press's.
  present.guard?.conclude();
  present.afterAnswer.push(() =>
    recheck(() => (isMove ? guardMove(pressed, spot) : guardPress(pressed, spot, params.gesture))),
  );
  const isBox = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  const toggles = isBox && spot.surface !== element ? element.type === "radio" || !element.checked : undefined;
  const focused = focusedElement();
  const isTyping = focused?.matches(":read-write") && !contains(element, focused) && !contains(focused, element);
  aimedAt = element;
  return {
    point: spot.point,
    toggles,
    mayShift: (params.gesture === "click" && isTyping && !element.matches(":read-write")) || undefined,
  };
}

export function openedEditor(): string | null {
  return look(() => {
    const editor = aimedAt && hasOpenedEditor() && editorIn(aimedAt);
    return editor ? uidOf(editor) : null;
  });
}

export function releasePoint(): Point | null {
  return look(() => aimedAt && spotOn(aimedAt)?.point) ?? null;
}
