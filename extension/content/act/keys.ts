// Guards the keyboard: each stroke must arrive at the element meant for it, and from the first miss all are swallowed.
import type { Approach, InputRequests, Obstacle } from "../../../shared/protocol/input.ts";
import { soleOf } from "../../../shared/sole.ts";
import type { Found } from "../locate/found.ts";
import { fullPathOf } from "../locate/refs.ts";
import { childFrame } from "../locate/survey.ts";
import { closest, contains, focusedElement, queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { isControl } from "../tree/roles.ts";
import { isHidden } from "../tree/visibility.ts";
import { approach, disabledObstacle, refusal } from "./approach.ts";
import { Guard, swallow } from "./guard.ts";

const FOCUSABLE = "input,textarea,select,button,a[href],[tabindex],[contenteditable],summary";
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"] as const;

interface KeyGuardOptions {
  announces?: boolean;
  /** Asked as a key's character is about to go in, since the page's handler for the key may have moved the focus. */
  holdsFocus?: (stroke: number) => boolean;
}

export class KeyGuard extends Guard {
  /** A stroke is a key, or text inserted with no key. */
  taken = 0;
  /** The strokes that are over, whether taken or swallowed. */
  finished = 0;
  /** The latest stroke was text with no key. */
  endsInText = false;
  onStroke: () => void = () => undefined;
  #keysDown = 0;
  #isSwallowing = false;

  constructor(accepts: (stroke: number) => boolean, { announces = false, holdsFocus }: KeyGuardOptions = {}) {
    super({ announces });
    this.on([...KEY_EVENTS], (event) => {
      const { type } = event;
      const isInsertion = type === "beforeinput" && this.#keysDown === 0;
      this.endsInText = isInsertion;
      if (type === "keydown") this.#keysDown++;
      if (type === "keyup") this.#keysDown = Math.max(0, this.#keysDown - 1);
      if (type === "keyup" || isInsertion) this.finished++;

      if (this.#isSwallowing) swallow(event);
      else if (type === "keydown" || isInsertion)
        this.#judge(
          event,
          look(() => accepts(this.taken)),
        );
      else if (type !== "keyup" && holdsFocus) this.#judge(event, holdsFocus(--this.taken));
      this.onStroke();
    });
  }

  #judge(event: Event, isRight: boolean): void {
    this.#isSwallowing = !isRight;
    this.verdict = isRight ? "hit" : "swallowed";
    if (isRight) this.taken++;
    else swallow(event);
  }
}

export function hasFocus(element: Element): boolean {
  const focused = focusedElement();
  // A document with no focus names its body, which may be an editor.
  return focused !== null && contains(element, focused) && (focused !== document.body || document.hasFocus());
}

export function giveFocus(element: Element | null | undefined): boolean {
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return false;
  if (!hasFocus(element)) element.focus({ preventScroll: true });
  return hasFocus(element);
}

/** A chord is as many strokes as it has keys. It has arrived when its last key goes down. */
function guardChord(strokes: number, isRight: () => boolean): void {
  const guard = new KeyGuard(isRight, { announces: true });
  guard.onStroke = () => {
    if (guard.taken >= strokes || (guard.verdict === "swallowed" && guard.finished >= strokes)) guard.conclude();
  };
}

/** Focuses its label's field, the element, the one control inside it, or the control that it is part of. */
function takeFocus(element: Element): Element | null | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : undefined;
  const inner = soleOf(look(() => queryAll(FOCUSABLE, element).filter((each) => !isHidden(each))));
  // A pane that takes the focus only by script is no control.
  const outer = look(() =>
    closest(element, (at) => at.matches(FOCUSABLE) && (isControl(at) || !at.matches("[tabindex='-1']"))),
  );
  return [control, element, inner, outer].find(giveFocus);
}

export async function focus(
  params: Approach & { strokes?: number },
  found: Found,
): Promise<object | { obstacle: Obstacle }> {
  const obstacle = look(() => disabledObstacle(found.element));
  if (obstacle) return { obstacle };
  const spot = await approach(found.element, found, params);
  // What has the focus takes keys even under its own list of suggestions.
  if ("obstacle" in spot && !hasFocus(found.element)) return spot;
  const holder = takeFocus(found.element);
  if (!holder) return refusal("It does not take the keyboard focus. Name a field or button in it, or click it.");
  if (params.strokes) guardChord(params.strokes, () => hasFocus(holder) && found.stillMatches());
  return {};
}

export const expectKey: InputRequests["expect_key"] = ({ entry, strokes }) =>
  look(() => {
    const focused = focusedElement();
    if (focused instanceof HTMLIFrameElement || focused instanceof HTMLFrameElement) {
      return { frames: [childFrame(focused, entry)] };
    }
    guardChord(strokes, () => true);
    return { frames: [], path: focused && focused !== document.body ? fullPathOf(focused, entry) : undefined };
  });
