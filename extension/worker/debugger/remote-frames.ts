// A frame from another site runs in a process of its own, and the tab's debugger hears none of its requests. Such
// frames are attached only once an action goes into a frame, so that other tabs pay nothing for their advertisements.
import { z } from "zod";
import { perOwner } from "../../../shared/per-owner.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { within } from "../waiting.ts";
import { debuggerDetached, WITHOUT_BODIES } from "./connection.ts";
import { onDebuggerEvent, onRemoteFrameEvent } from "./events.ts";

/** A frame that is too busy to answer must not hold up an action in another. */
const ATTACH_MS = 500;
const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] };

const watchOf = perOwner((_tab: OwnedTab) => ({
  isOn: false,
  sessionIds: new Set<string>(),
  unanswered: new Set<Promise<unknown>>(),
}));

function send(tab: OwnedTab, sessionId: string | undefined, method: string, params: Record<string, unknown>): void {
  const { unanswered } = watchOf(tab);
  // The frame may be gone already.
  const sent = chrome.debugger.sendCommand({ tabId: tab.id, sessionId }, method, params).catch(() => undefined);
  const answered = within(sent, ATTACH_MS).finally(() => unanswered.delete(answered));
  unanswered.add(answered);
}

/** Resolves once the requests of the tab's frames are heard, however deep they are. */
export async function hearRemoteFrames(tab: OwnedTab, signal: AbortSignal): Promise<void> {
  const watch = watchOf(tab);
  if (!watch.isOn) send(tab, undefined, "Target.setAutoAttach", AUTO_ATTACH);
  watch.isOn = true;
  // Chrome announces a frame's children before it answers for the frame.
  while (watch.unanswered.size > 0) {
    await Promise.all(watch.unanswered);
    signal.throwIfAborted();
  }
}

/** The frames that `hearRemoteFrames` has attached. */
export function remoteFramesOf(tab: OwnedTab): chrome.debugger.DebuggerSession[] {
  return Array.from(watchOf(tab).sessionIds, (sessionId) => ({ tabId: tab.id, sessionId }));
}

for (const on of [onDebuggerEvent, onRemoteFrameEvent]) {
  on("Target.attachedToTarget", { sessionId: z.string() }, (tab, { sessionId }) => {
    watchOf(tab).sessionIds.add(sessionId);
    send(tab, sessionId, "Network.enable", WITHOUT_BODIES);
    send(tab, sessionId, "Target.setAutoAttach", AUTO_ATTACH);
  });
  on("Target.detachedFromTarget", { sessionId: z.string() }, (tab, { sessionId }) => {
    watchOf(tab).sessionIds.delete(sessionId);
  });
}

debuggerDetached.listen((tab) => {
  watchOf(tab).isOn = false;
  watchOf(tab).sessionIds.clear();
});
