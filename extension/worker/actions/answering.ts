import { type Action, fail } from "../chain/action.ts";
import { requireOrigin } from "../consent/origins.ts";
import { sendRaw } from "../debugger/connection.ts";
import { dialogOpened, forgetDialog, openDialog } from "../debugger/dialogs.ts";
import { callFrame, topFrame } from "../page/frames.ts";
import { fillSecrets } from "../secrets/destinations.ts";
import { Signal } from "../signal.ts";
import { addressOf } from "../tabs/describe-tab.ts";
import { until } from "../waiting.ts";

export async function answerDialog(action: Action, accept: boolean, given: string | undefined): Promise<void> {
  const { call, tab, signal } = action;
  const opened = new Signal();
  dialogOpened.listen(() => opened.emit(), signal);
  await until(() => openDialog(tab) !== undefined, opened, action.remainingMs, signal);
  const dialog = openDialog(tab);
  if (!dialog) {
    fail(
      "not_found",
      "No alert, confirm or prompt is open. A dialog that the page draws is answered by clicking its button.",
    );
  }
  const origin = dialog.origin === "null" ? new URL(await addressOf(action.tab)).origin : dialog.origin;
  await requireOrigin(call, origin);
  const promptText = given === undefined ? dialog.defaultText : await fillSecrets(call, given, origin);
  if (openDialog(tab) !== dialog) {
    fail("stale", "The dialog closed while the person was being asked. Look at the page.");
  }
  action.prove();
  forgetDialog(tab);
  await sendRaw(tab, "Page.handleJavaScriptDialog", { accept, promptText });
  const frame = await topFrame(call, tab);
  // It is not awaited, since the page may go straight on to another dialog.
  callFrame(call, frame, "end_unused_guard", {}).catch(() => undefined);
  action.effects.follow(frame, true);
}
