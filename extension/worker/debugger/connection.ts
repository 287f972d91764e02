// The debugger is attached to a session's tab on first use, and stays until the tab is released.
import { perOwner } from "../../../shared/per-owner.ts";
import { codeOf, messageOf, permissionError, WidgeonError } from "../../../shared/protocol/errors.ts";
import { unlessAborted } from "../../../shared/unless-aborted.ts";
import type { Call } from "../sessions/session.ts";
import { Signal } from "../signal.ts";
import { type OwnedTab, ownedTab, tabRenumbered } from "../tabs/owned-tabs.ts";
import { pause } from "../waiting.ts";
import { forgetDialog, unlessDialog } from "./dialogs.ts";
import { drawSoon, QUICK_MS, stopDrawing } from "./drawing.ts";
import { removeForeignFrames } from "./foreign-frames.ts";

const IDLE_MS = 2000;

const ATTACH_TRIES = 8;
const FRAME_REMOVAL_MS = 25;
export const WITHOUT_BODIES = { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 0 };

interface Connection {
  attached?: Promise<void>;
  isAwake: boolean;
  holders: number;
  idleTimer?: ReturnType<typeof setTimeout>;
  releasedAt: number;
}

export const debuggerAttached = new Signal<OwnedTab>();
export const debuggerDetached = new Signal<OwnedTab>();
export const foreignFrameRemoved = new Signal<OwnedTab>();

const connectionOf = perOwner((tab: OwnedTab): Connection => {
  tab.released.addEventListener("abort", () => chrome.debugger.detach({ tabId: tab.id }).catch(() => undefined));
  return { isAwake: false, holders: 0, releasedAt: 0 };
});

function markDetached(tab: OwnedTab): void {
  Object.assign(connectionOf(tab), { attached: undefined, isAwake: false });
  stopDrawing(tab);
}

export function isDetachment(error: unknown): boolean {
  return codeOf(error) === "detached" || codeOf(error) === "blocked";
}

/** For a tab that is attached already. Prefer `sendCommand`, which also attaches, and cannot hang on a dialog. */
export function sendRaw(tab: OwnedTab, method: string, params: Record<string, unknown> = {}): Promise<unknown> {
  const { attached } = connectionOf(tab);
  return chrome.debugger.sendCommand({ tabId: tab.id }, method, params).catch((error: unknown) => {
    const isDetached = /detached|not attached|cannot access/i.test(messageOf(error));
    if (!isDetached) throw error;
    // With another extension's frame in the tab, Chrome may refuse every command and announce no detach.
    if (connectionOf(tab).attached === attached) markDetached(tab);
    // A command that was blocked has certainly not run.
    const code = /cannot access|not attached/i.test(messageOf(error)) ? "blocked" : "detached";
    throw new WidgeonError("DebuggerError", code, "Chrome detached Widgeon's debugger from the tab.");
  });
}

/** A command whose answer nobody needs. Commands keep their order, so later ones still see its effect. */
function post(tab: OwnedTab, method: string, params?: Record<string, unknown>): void {
  sendRaw(tab, method, params).catch(() => undefined);
}

function cannotAttach(message: string): WidgeonError {
  return new WidgeonError("DebuggerError", "cannot_attach", message);
}

async function attachPastForeignFrames(call: Call, tab: OwnedTab): Promise<void> {
  for (let tries = 1; ; tries++) {
    const { url, pendingUrl } = await chrome.tabs.get(tab.id);
    if (!/^https?:/.test(url || pendingUrl || "")) throw permissionError("Widgeon works only on http and https pages.");
    try {
      const attaching = chrome.debugger.attach({ tabId: tab.id }, "1.3");
      // Not a round trip later: a dialog that opened in between would block the page, and never be reported.
      chrome.debugger.sendCommand({ tabId: tab.id }, "Page.enable").catch(() => undefined);
      return await attaching;
    } catch (error) {
      const cause = messageOf(error);
      if (/already attached/.test(cause) && tries < ATTACH_TRIES) {
        // Left by an earlier run of this worker, or by a frame that blocked it.
        await chrome.debugger.detach({ tabId: tab.id }).catch(() => undefined);
        continue;
      }
      if (!/different extension/.test(cause))
        throw cannotAttach(`Chrome would not let Widgeon drive this tab: ${cause}`);
      if (!tab.opened || tries === ATTACH_TRIES) {
        throw cannotAttach(
          "Another extension, such as a password manager, shows a frame in this tab, and Chrome allows no input while it does. Ask the person to close that menu.",
        );
      }
      if ((await removeForeignFrames(call, tab)) > 0) foreignFrameRemoved.emit(tab);
      // The browser learns of a removal a little after the page.
      else await pause(FRAME_REMOVAL_MS * tries, call.signal);
    }
  }
}

async function attach(call: Call, tab: OwnedTab): Promise<void> {
  await attachPastForeignFrames(call, tab);
  if (tab.released.aborted) return chrome.debugger.detach({ tabId: tab.id });
  post(tab, "Network.enable", WITHOUT_BODIES);
  // Input to a background tab is otherwise lost with no error. It stays on when idle, or open menus would blur.
  post(tab, "Emulation.setFocusEmulationEnabled", { enabled: true });
  debuggerAttached.emit(tab);
}

/** Attach before a page can open a dialog, since one that is already open is never reported. */
export async function attachDebugger(call: Call, tab: OwnedTab): Promise<void> {
  call.signal.throwIfAborted();
  tab.released.throwIfAborted();
  const connection = connectionOf(tab);
  connection.attached ??= attach(call, tab).catch((error: unknown) => {
    connection.attached = undefined;
    throw error;
  });
  await connection.attached;
}

/** Now and then a new background tab gets no frames at all, until it is hidden and shown once more. */
export function showAgain(tab: OwnedTab): void {
  for (const enabled of [false, true]) post(tab, "Emulation.setFocusEmulationEnabled", { enabled });
}

export function isAttached(tab: OwnedTab): boolean {
  return connectionOf(tab).attached !== undefined;
}

/** For an action that a detach has interrupted. */
export async function reattach(call: Call, tab: OwnedTab): Promise<void> {
  await attachDebugger(call, tab);
  setAwake(tab, true);
  drawSoon(tab);
}

function setAwake(tab: OwnedTab, isAwake: boolean): void {
  const connection = connectionOf(tab);
  if (connection.isAwake === isAwake) return;
  connection.isAwake = isAwake;
  if (!isAwake) stopDrawing(tab);
  // A file chooser would open over the person's own work. When idle it is theirs to use again.
  post(tab, "Page.setInterceptFileChooserDialog", { enabled: isAwake });
}

/** Runs `work` with the tab attached, and drawn as if it were in front unless the work is quick. */
export async function whileAwake<Result>(call: Call, tab: OwnedTab, work: () => Promise<Result>): Promise<Result> {
  const connection = connectionOf(tab);
  const isAfterRest = connection.holders++ === 0 && performance.now() - connection.releasedAt > QUICK_MS;
  clearTimeout(connection.idleTimer);
  try {
    await attachDebugger(call, tab);
    setAwake(tab, true);
    drawSoon(tab, { isAfterRest });
    return await work();
  } finally {
    connection.releasedAt = performance.now();
    if (connection.isAwake) drawSoon(tab);
    if (--connection.holders === 0) connection.idleTimer = setTimeout(() => setAwake(tab, false), IDLE_MS);
  }
}

/** It checks no grant: the caller has required the origin that the command touches. */
export function sendCommand(
  call: Call,
  tab: OwnedTab,
  method: string,
  params?: Record<string, unknown>,
): Promise<unknown> {
  const send = (): Promise<unknown> =>
    whileAwake(call, tab, () => {
      call.signal.throwIfAborted();
      return unlessDialog(tab, () => unlessAborted(sendRaw(tab, method, params), call.signal));
    });
  return send().catch((error: unknown) => (codeOf(error) === "blocked" ? send() : Promise.reject(error)));
}

function noteDetach(tab: OwnedTab): void {
  markDetached(tab);
  forgetDialog(tab);
  debuggerDetached.emit(tab);
}

tabRenumbered.listen(noteDetach);
chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => {
  const tab = ownedTab(tabId);
  if (!tab) return;
  // Cancel on the debugging bar is the person saying Stop.
  if (reason === "canceled_by_user") tab.session.stop();
  noteDetach(tab);
});
