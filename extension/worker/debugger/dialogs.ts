// An alert, confirm or prompt freezes its page: input, scripts and content messages all hang until it is answered.
import { z } from "zod";
import { WidgeonError } from "../../../shared/protocol/errors.ts";
import { Signal } from "../signal.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { onDebuggerEvent } from "./events.ts";

export interface PageDialog {
  type: string;
  /** The page's words. Show them only if `origin` is allowed. */
  text: string;
  origin: string;
  defaultText: string;
}

const dialogs = new WeakMap<OwnedTab, PageDialog>();

export const dialogOpened = new Signal<{ tab: OwnedTab; dialog: PageDialog }>();

export function openDialog(tab: OwnedTab): PageDialog | undefined {
  return dialogs.get(tab);
}

export function forgetDialog(tab: OwnedTab): void {
  dialogs.delete(tab);
}

function dialogError({ type }: PageDialog): WidgeonError {
  const message = `The page is frozen by its ${type} dialog. Answer it with api.dialog({accept}).`;
  return new WidgeonError("DialogOpen", "dialog_open", message);
}

/** Runs `work`, which needs a live page. Rejects with `DialogOpen` if a dialog is open or opens first. */
export async function unlessDialog<Result>(tab: OwnedTab, work: () => Promise<Result>): Promise<Result> {
  const open = openDialog(tab);
  if (open) throw dialogError(open);
  const { promise, resolve, reject } = Promise.withResolvers<Result>();
  function onOpened(opened: { tab: OwnedTab; dialog: PageDialog }): void {
    if (opened.tab === tab) reject(dialogError(opened.dialog));
  }
  dialogOpened.listen(onOpened);
  try {
    work().then(resolve, reject);
    return await promise;
  } finally {
    dialogOpened.unlisten(onOpened);
  }
}

const opening = { type: z.string(), message: z.string(), url: z.string(), defaultPrompt: z.string().default("") };

onDebuggerEvent("Page.javascriptDialogOpening", opening, (tab, { type, message, url, defaultPrompt }) => {
  const origin = URL.canParse(url) ? new URL(url).origin : "null";
  const dialog = { type, text: message, origin, defaultText: defaultPrompt };
  dialogs.set(tab, dialog);
  dialogOpened.emit({ tab, dialog });
});
onDebuggerEvent("Page.javascriptDialogClosed", {}, forgetDialog);
