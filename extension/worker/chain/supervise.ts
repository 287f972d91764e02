// What surrounds every action: an awake tab, a page that is not on its way out, dialogs, and the settling after it.
import { codeOf } from "../../../shared/protocol/errors.ts";
import { unlessAborted } from "../../../shared/unless-aborted.ts";
import { isAttached, whileAwake } from "../debugger/connection.ts";
import { unlessDialog } from "../debugger/dialogs.ts";
import { onDebuggerEvent } from "../debugger/events.ts";
import { isNavigated } from "../page/frames.ts";
import { wakeTab } from "../tabs/open-tab.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { within } from "../waiting.ts";
import { type Action, Failure, fail, type Upcoming } from "./action.ts";
import { pageLoads, waitOut } from "./effects.ts";

/** The proof of a press comes by another channel than the news of the dialog that the press opened. */
const LATE_PROOF_MS = 300;
/** These leave the present page anyway. */
const LEAVING = new Set(["navigate", "back", "reload", "dialog"]);

interface Work {
  verb: string;
  perform(action: Action): Promise<void>;
  next(): Upcoming | undefined;
}

export async function awaitNewPage(action: Action): Promise<void> {
  if (await waitOut(action, () => pageLoads(action.tab))) return;
  fail("timeout", "The tab is still waiting for its next page. Try again, or allow more with timeout_ms.");
}

/** An interruption after the input has arrived is that input's own effect: a dialog, a new page, a closed tab. */
async function isEffect(error: unknown, action: Action): Promise<boolean> {
  const isDialog = codeOf(error) === "dialog_open";
  if (isDialog && action.input === "sent") await within(action.proved, LATE_PROOF_MS);
  return action.input === "proved" && (isDialog || isNavigated(error) || action.tab.released.aborted);
}

export async function supervise(action: Action, work: Work): Promise<void> {
  const { call, tab, effects, signal } = action;
  let isDone = false;
  let crash: Failure | undefined;
  // Even a press that arrived may not have been handled to its end.
  function crashed(from: OwnedTab): void {
    if (from !== tab || LEAVING.has(work.verb)) return;
    const outcome = action.input === "none" ? "rejected" : "unknown";
    crash = new Failure({ outcome, message: "The tab has crashed. Call api.reload(), and look before going on." });
    action.end(crash);
  }
  onDebuggerEvent("Inspector.targetCrashed", {}, crashed, signal);
  async function perform(): Promise<void> {
    if (!LEAVING.has(work.verb)) await awaitNewPage(action);
    await work.perform(action);
    isDone = true;
  }
  async function run(): Promise<void> {
    await (work.verb === "dialog" ? perform() : unlessDialog(tab, perform));
    if (action.input !== "none") await unlessDialog(tab, () => effects.settle(!work.next()));
  }
  try {
    if (!isAttached(tab)) await wakeTab(tab, signal);
    await unlessAborted(whileAwake(call, tab, run), signal);
  } catch (error) {
    if (crash) throw crash;
    if (!isDone && (error instanceof Failure || !(await isEffect(error, action)))) throw error;
  } finally {
    await effects.writeRecord();
  }
}
