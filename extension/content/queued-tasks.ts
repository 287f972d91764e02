// What a page has queued in answer to input: a framework's second render, a `hashchange`, a dialog's `close`. After a
// click or a key, Chrome holds all of that back until the next frame, while it goes on running an extension's messages.
import { present } from "./act/present.ts";
import { askForFrames } from "./drawing.ts";

/** Chrome's own hold is over in 50 ms, with or without a frame. */
const HOLD_MS = 100;
/** Far longer than the hold, since a busy machine may be slow to work off what was held. */
const CAUGHT_UP_MS = 1000;
/** For a page that always has more to do. */
const MAX_WAIT_MS = 100;

export function mayBeHeld(): boolean {
  return performance.now() - (present.inputAt ?? -HOLD_MS) < HOLD_MS;
}

function ownTask(options?: SchedulerPostTaskOptions): Promise<void> {
  return scheduler.postTask(() => undefined, options);
}

export async function queuedTasksRun(): Promise<void> {
  const { inputAt } = present;
  if (mayBeHeld()) askForFrames();
  await ownTask();
  // The lowest priority also comes after the tasks that the queued ones lead to.
  await Promise.race([ownTask({ priority: "background" }), ownTask({ delay: MAX_WAIT_MS })]);
  if (present.inputAt === inputAt) present.inputAt = undefined;
}

/** Without this, a look just after input would see the page as it was before it had answered. */
export async function heldTasksRun(): Promise<void> {
  if (performance.now() - (present.inputAt ?? -CAUGHT_UP_MS) < CAUGHT_UP_MS) await queuedTasksRun();
}
