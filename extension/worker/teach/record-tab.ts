// Feeds a lesson from its tab until it stops: the recorder in each document, the address bar, and the page's dialogs.

import { originOf } from "../../../shared/origin.ts";
import { RECORDER_PORT, type RecorderRequest } from "../../../shared/protocol/teach.ts";
import { listen } from "../listen.ts";
import { RECORDER_SCRIPT } from "../page/scripts.ts";
import { tabAdopted } from "../tabs/owned-tabs.ts";
import { within } from "../waiting.ts";
import type { Lesson } from "./lesson.ts";
import { watchDialogs } from "./record-dialogs.ts";
import { recorderMessageSchema } from "./recorder-messages.ts";

const LAST_LOOK_MS = 5000;
const ANSWER_MS = 1000;
const BY_ADDRESS = new Set(["typed", "auto_bookmark", "generated", "keyword"]);

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

/** Frames that are closed to extensions, or already gone, are simply not recorded. */
async function inject(target: chrome.scripting.InjectionTarget): Promise<void> {
  await chrome.scripting.executeScript({ target, files: RECORDER_SCRIPT, injectImmediately: true });
}

/** Gives the function that takes a last look at the page and stops. */
export async function recordTab(lesson: Lesson): Promise<() => Promise<void>> {
  const { tab: tabId, stopped } = lesson;
  const lastLook = Promise.withResolvers<void>();
  /** The top page's address while each document was in the tab. */
  const addresses = new Map<string | undefined, string>();
  let top: chrome.runtime.Port | undefined;
  let lastRequest: RecorderRequest | undefined;

  function onConnect(port: chrome.runtime.Port): void {
    const { tab, frameId, documentId, origin = "" } = port.sender ?? {};
    if (port.name !== RECORDER_PORT) return;
    if (tab?.id !== tabId) {
      port.disconnect();
      return;
    }
    if (frameId === 0) top = port;
    // Stop may be pressed while the last page is still arriving.
    if (frameId === 0 && lastRequest) port.postMessage(lastRequest);
    stopped.addEventListener("abort", () => port.disconnect());
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      if (top === port) top = undefined;
    });
    port.onMessage.addListener((raw) => {
      const message = recorderMessageSchema.safeParse(raw).data;
      const url = addresses.get(documentId) ?? lesson.url;
      if (!message) return lesson.miss("Something too large to be a step");
      lesson.hear(message, originOf(origin) ?? new URL(url).origin, url);
      if ("isLast" in message && message.isLast) lastLook.resolve();
    });
  }

  function onMoved({ tabId: id, frameId, documentId, url, transitionType, transitionQualifiers }: Navigation): void {
    if (id !== tabId || frameId !== 0 || !originOf(url)) return;
    const isNewDocument = !addresses.has(documentId);
    // A page's own Back button goes through the history too, and its click is the step.
    const isByPage =
      lesson.journal.steps.at(-1)?.url === lesson.url && performance.now() - lesson.clickedAt < ANSWER_MS;
    if (transitionQualifiers.includes("forward_back") && !isByPage && url !== lesson.url) {
      const isBack = lesson.journal.steps.findLast((step) => step.url !== lesson.url)?.url === url;
      lesson.add(isBack ? { verb: "back", input: {} } : { verb: "navigate", input: { url } });
    } else if (
      isNewDocument &&
      !isByPage &&
      BY_ADDRESS.has(transitionType) &&
      !transitionQualifiers.includes("client_redirect")
    ) {
      lesson.add({ verb: "navigate", input: { url } });
    }
    lesson.url = url;
    addresses.set(documentId, url);
  }

  function onCommitted(navigation: Navigation): void {
    if (navigation.tabId !== tabId) return;
    onMoved(navigation);
    inject({ tabId, documentIds: [navigation.documentId] }).catch(() => undefined);
    if (navigation.frameId === 0) showBadge("REC");
  }

  function showBadge(text: string | null): void {
    chrome.action.setBadgeText({ tabId, text: text ?? undefined }).catch(() => undefined);
  }

  const { webNavigation, runtime, tabs } = chrome;
  listen(runtime.onConnect, onConnect, stopped);
  listen(webNavigation.onCommitted, onCommitted, stopped);
  listen(webNavigation.onHistoryStateUpdated, onMoved, stopped);
  listen(webNavigation.onReferenceFragmentUpdated, onMoved, stopped);
  const onPopup = ({ sourceTabId }: { sourceTabId: number }): unknown =>
    sourceTabId === tabId && lesson.miss("Anything done in another tab");
  listen(webNavigation.onCreatedNavigationTarget, onPopup, stopped);
  listen(tabs.onRemoved, (id: number) => id === tabId && lesson.stop(), stopped);
  // An agent's input is trusted too, and must not pass for the person's.
  tabAdopted.listen(({ tab }) => tab.id === tabId && lesson.stop(), stopped);
  stopped.addEventListener("abort", () => showBadge(null));

  showBadge("REC");
  addresses.set((await webNavigation.getFrame({ tabId, frameId: 0 }))?.documentId, lesson.url);
  await Promise.all([watchDialogs(lesson), inject({ tabId, allFrames: true })]);

  return async () => {
    lastRequest = { values: lesson.journal.values };
    top?.postMessage(lastRequest);
    await within(lastLook.promise, LAST_LOOK_MS);
    lesson.stop();
  };
}
