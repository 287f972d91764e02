// The click, as one protocol:
//   1. The page resolves the target, scrolls it clear, finds a point that really hits, and posts a guard.
//   2. The point is carried out through any frames, and checked in each.
//   3. The real events are sent. The guard checks each as it arrives, and swallows a press that would miss.
//   4. A swallowed press starts again from 1. One that reached the page is never repeated.
import type { Aim, Arrival, Gesture, Obstacle } from "../../../shared/protocol/input.ts";
import type { Point } from "../../../shared/protocol/page.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { awaitHeldTasks } from "../chain/effects.ts";
import { deliverGesture } from "../input/deliver.ts";
import { type Buttons, clickAt, moveTo, sendButton, travel } from "../input/mouse.ts";
import { isPaced } from "../input/pace.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { toPagePoint } from "../page/points.ts";
import { waitForChange } from "../page/targets.ts";
import { type Attempt, onElement, type Readied, standDown, type Use, withReady } from "./ready.ts";

export type Aimer = (gesture: Gesture) => Attempt<Aim>;

const MAX_MENU_LEVELS = 6;
/** A menu may wait to see whether the pointer stays. */
const MENU_DELAY_MS = 1000;
const MENU_RECHECK_MS = 50;
const MOVED: Obstacle = {
  outcome: "stale",
  message: "It moves or changes whenever the pointer arrives, so it was not pressed.",
};

/** Aims at a target. If its only match is hidden, the pointer first rests on what holds it, as a person's would. */
export function aimAt(action: Action, target: Target): Aimer {
  const hovered = new Set<string>();
  let offerHidden = true;
  let opensBy = 0;
  return (gesture) => async (approach) => {
    for (;;) {
      const found = await onElement(action, target, "aim", { ...approach, gesture }, { offerHidden });
      if (!("miss" in found && found.miss.hidden && offerHidden)) return found;
      // Each level of a menu brings a nearer holder into sight.
      const { hover } = found.miss.hidden;
      const isNew = !hovered.has(hover) && hovered.size < MAX_MENU_LEVELS;
      if (isNew) {
        hovered.add(hover);
        await restOn(action, hover);
        opensBy = action.elapsedMs + Math.min(MENU_DELAY_MS, action.remainingMs);
      } else if (action.elapsedMs < opensBy) await waitForChange(action.call, action.tab, MENU_RECHECK_MS);
      else offerHidden = false;
    }
  };
}

async function restOn(action: Action, target: Target): Promise<void> {
  const holder = await onElement(action, target, "aim", { attempt: 0, gesture: "move" });
  if (!("result" in holder && "point" in holder.result)) return;
  const outer = await outward(action, holder.frame, holder.result.point);
  if ("point" in outer) await moveTo(action, outer.point);
}

export async function outward(
  action: Action,
  frame: Frame,
  inner: Point,
): Promise<{ point: Point } | { obstacle: Obstacle }> {
  const outer = await toPagePoint(action.call, frame, inner);
  if ("point" in outer) return outer;
  await standDown(action, frame);
  const message =
    "cover" in outer ? `${outer.cover} is over its frame. Close or finish that first.` : "Its frame is out of view.";
  return { obstacle: { outcome: "covered", message, isOutside: true } };
}

function send(action: Action, gesture: Gesture, point: Point, buttons: Buttons): Promise<unknown> {
  if (gesture === "move") return moveTo(action, point);
  if (gesture === "down") return Promise.all([moveTo(action, point), sendButton(action, "mousePressed", point)]);
  return clickAt(action, point, buttons, gesture === "click" ? 1 : 2);
}

async function pressAndFollow(action: Action, frame: Frame, point: Point, buttons: Buttons): Promise<void> {
  let end = point;
  try {
    await Promise.all([moveTo(action, point), sendButton(action, "mousePressed", point, buttons)]);
    const inner = await callFrame(action.call, frame, "release_point", {});
    const outer = inner && (await toPagePoint(action.call, frame, inner));
    if (outer && "point" in outer) end = outer.point;
  } finally {
    await sendButton(action, "mouseReleased", end, buttons);
  }
}

/** A miss in a frame would land in a document that has no guard, so the pointer must be seen there first. */
async function arrivesIn(action: Action, frame: Frame, point: Point): Promise<boolean> {
  await moveTo(action, point);
  return callFrame(action.call, frame, "pointer_seen", {});
}

function refuseArrival(arrival: Arrival): never {
  if (arrival === "none") fail("unknown", "The press was sent, but its page never saw it. Look before repeating it.");
  fail(
    "unknown",
    "The press reached it, but it moved or changed before the release, so the click was held back. Look before repeating it.",
  );
}

/** Carries out a gesture on what has been aimed at. */
export function performing(action: Action, gesture: Gesture, buttons: Buttons = {}): Use<Aim, Readied<Aim>> {
  let hasTravelled = !isPaced(action);
  return async ({ frame, result }) => {
    const outer = await outward(action, frame, result.point);
    if ("obstacle" in outer) return outer;
    const { point } = outer;
    if (!hasTravelled || (frame.parent && gesture !== "move" && !(await arrivesIn(action, frame, point)))) {
      await standDown(action, frame);
      if (!hasTravelled) await travel(action, point);
      hasTravelled = true;
      return { obstacle: MOVED };
    }

    const arrival = await deliverGesture(action, frame, () =>
      result.mayShift ? pressAndFollow(action, frame, point, buttons) : send(action, gesture, point, buttons),
    );
    if (arrival === "hit") return { done: { frame, result: { ...result, point } } };
    if (arrival !== "swallowed" && gesture !== "move") refuseArrival(arrival);
    if (gesture === "down") await sendButton(action, "mouseReleased", point);
    return { obstacle: MOVED };
  };
}

export function pointAt(action: Action, aimer: Aimer, gesture: Gesture, buttons?: Buttons): Promise<Readied<Aim>> {
  return withReady(action, aimer(gesture), performing(action, gesture, buttons));
}

/** A click that is one step of a larger action. It returns once the page has handled it. */
export async function clickOnTheWay(action: Action, aimer: Aimer): Promise<void> {
  action.next = () => undefined;
  const { frame } = await pointAt(action, aimer, "click");
  await action.effects.handled();
  await awaitHeldTasks(action.call, frame);
}
