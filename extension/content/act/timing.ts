// Giving the page its turn.
import { nextChange } from "../changes.ts";
import { askForFrames, nextFrame, sleep } from "../drawing.ts";
import { heldTasksRun, mayBeHeld, queuedTasksRun } from "../queued-tasks.ts";
import { present } from "./present.ts";

const FIRST_FRAME_MS = 600;
const FIRST_FRAME_TRIES = 4;
/** A property such as `checked` can change with no event. */
const RECHECK_MS = 50;

export function delay(ms = 0): Promise<void> {
  if (mayBeHeld()) askForFrames();
  return sleep(ms);
}

/** Lets the page answer a change that was made by script, in a timer or in messages to itself. */
export async function pageAnswers(): Promise<void> {
  await delay();
  await queuedTasksRun();
}

async function urgentTask(): Promise<void> {
  await (mayBeHeld()
    ? chrome.i18n.getAcceptLanguages()
    : scheduler.postTask(() => undefined, { priority: "user-blocking" }));
}

/** Timers and frame callbacks are numbered in order, whichever world asks for them. */
function takeTickets(): NonNullable<typeof present.tickets> {
  const tickets = { timer: setTimeout(() => undefined), frame: requestAnimationFrame(() => undefined) };
  clearTimeout(tickets.timer);
  cancelAnimationFrame(tickets.frame);
  return tickets;
}

/** Call it before input, and start no timer between this and `pageTurn`. */
export function markTurn(): void {
  present.tickets = takeTickets();
}

/** Lets the page's handlers end, and what they put off for a moment. `leavesHeld` spares a frame until the next look. */
export async function pageTurn({ handlersAreOver = false, leavesHeld = false } = {}): Promise<void> {
  if (!handlersAreOver) await urgentTask();
  const [before, now] = [present.tickets, takeTickets()];
  if (before && now.frame > before.frame + 1) await nextFrame();
  // A form submits in a later task, and the debugger hears of that only in the top frame's process.
  else if (!before || now.timer > before.timer + 1 || window !== top) await delay();
  if (!leavesHeld) await heldTasksRun();
  markTurn();
}

let firstFrameTries = FIRST_FRAME_TRIES;

/**
 * Chrome drops presses and keys until a document's first frame is out, and a background tab's may be late.
 * False if it has not come and is still worth waiting for.
 */
export async function firstFrame(): Promise<boolean> {
  if (firstFrameTries === 0 || performance.getEntriesByType("paint").length > 0) return true;
  const secondFrame = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const isDrawn = await Promise.race([secondFrame, delay(FIRST_FRAME_MS)]);
  firstFrameTries = isDrawn ? 0 : firstFrameTries - 1;
  return firstFrameTries === 0;
}

/** Whether `holds` came to hold within `maxMs`. */
export async function comesTrue(holds: () => boolean, maxMs: number, signal: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + maxMs;
  while (!holds()) {
    const left = deadline - performance.now();
    if (left <= 0) return false;
    await nextChange(signal, Math.min(left, RECHECK_MS));
  }
  return true;
}
