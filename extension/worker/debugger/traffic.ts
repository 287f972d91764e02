// What a tab is loading, as the debugger tells it. An action waits for the loads that it started.
import { z } from "zod";
import { perOwner } from "../../../shared/per-owner.ts";
import { forgetTopFrame } from "../page/frames.ts";
import { Signal } from "../signal.ts";
import { type OwnedTab, ownedTab, tabAdopted } from "../tabs/owned-tabs.ts";
import { debuggerAttached, debuggerDetached, sendRaw } from "./connection.ts";
import { drawNow } from "./drawing.ts";
import { onDebuggerEvent, onRemoteFrameEvent } from "./events.ts";

export interface Load {
  /** `page` replaces the tab's document. */
  kind: "page" | "request";
  /** When it stops counting: at its end, or once it has taken too long to be waited for. */
  until: number;
  /** For a request from a frame in another process, that frame's id. */
  remoteFrame?: string;
}

export type TabEvent =
  | { type: "load"; load: Load }
  | { type: "committed" | "moved"; url: string }
  | { type: "trouble"; text: string; isFatal: boolean }
  | { type: "download"; url: string; name: string }
  | { type: "window"; url: string }
  | { type: "popup"; tab: OwnedTab };

interface Traffic {
  topFrameId?: string;
  /** Known while the debugger is attached. */
  url?: string;
  /** The browser has told of a new document that the debugger has yet to. */
  isCommitKnown?: boolean;
  loads: Map<string, Load>;
  events: Signal<TabEvent>;
  changed: Signal;
}

/** A navigation or popup that was asked for and has not begun by then was cancelled. */
const START_MS = 500;
const REQUEST_MS = 5000;
/** A body that takes longer than this after its headers is a stream, or one that the page does not read. */
const BODY_MS = 300;
const AWAITED_TYPES = new Set(["Document", "XHR", "Fetch", "Script"]);
const [ASKED, POPUP, COMMIT] = ["asked", "popup", "commit"];

export const trafficOf = perOwner(
  (_tab: OwnedTab): Traffic => ({ loads: new Map(), events: new Signal(), changed: new Signal() }),
);

function begin(tab: OwnedTab, key: string, kind: Load["kind"], ms: number, remoteFrame?: string): void {
  const { loads, events } = trafficOf(tab);
  const now = performance.now();
  for (const [other, { until }] of loads) if (until < now) loads.delete(other);
  // A redirect keeps its request's id.
  const load = Object.assign(loads.get(key) ?? { kind, remoteFrame }, { until: now + ms });
  loads.set(key, load);
  drawNow(tab);
  events.emit({ type: "load", load });
}

function finish(tab: OwnedTab, isOver: (key: string, load: Load) => boolean): void {
  const { loads, changed } = trafficOf(tab);
  for (const [key, load] of loads) {
    if (!isOver(key, load)) continue;
    load.until = 0;
    loads.delete(key);
  }
  changed.emit();
}

function tell(tab: OwnedTab, event: TabEvent): void {
  if (event.type === "committed" || event.type === "moved") trafficOf(tab).url = event.url;
  trafficOf(tab).events.emit(event);
  trafficOf(tab).changed.emit();
}

export function pendingLoads(tab: OwnedTab): Load[] {
  return [...trafficOf(tab).loads.values()].filter(({ until }) => until > performance.now());
}

debuggerDetached.listen((tab) => {
  trafficOf(tab).url = undefined;
  finish(tab, () => true);
});

const frameId = z.string();
const requestId = z.string();
const url = z.string();

onDebuggerEvent("Page.frameRequestedNavigation", { frameId, disposition: z.literal("currentTab") }, (tab, event) => {
  begin(tab, ASKED, event.frameId === trafficOf(tab).topFrameId ? "page" : "request", START_MS);
});
const request = { requestId, frameId, loaderId: z.string(), type: z.string() };
onDebuggerEvent("Network.requestWillBeSent", request, (tab, event) => {
  // A worker's own script has no loader, and its end is told to the worker alone.
  if (!AWAITED_TYPES.has(event.type) || (event.type === "Script" && !event.loaderId)) return;
  const isPage = event.type === "Document" && event.frameId === trafficOf(tab).topFrameId;
  if (isPage) trafficOf(tab).isCommitKnown = false;
  begin(tab, event.requestId, isPage ? "page" : "request", isPage ? Number.POSITIVE_INFINITY : REQUEST_MS);
  if (event.type === "Document") finish(tab, (key) => key === ASKED);
});
onRemoteFrameEvent("Network.requestWillBeSent", request, (tab, event) => {
  // A frame's next document is awaited by the end of its present one.
  if (!AWAITED_TYPES.has(event.type) || event.type === "Document" || (event.type === "Script" && !event.loaderId))
    return;
  begin(tab, event.requestId, "request", REQUEST_MS, event.frameId);
});
for (const on of [onDebuggerEvent, onRemoteFrameEvent]) {
  on("Network.responseReceived", { requestId, response: z.object({ status: z.number() }) }, (tab, event) => {
    const load = trafficOf(tab).loads.get(event.requestId);
    const { status } = event.response;
    if (load?.kind === "request") load.until = Math.min(load.until, performance.now() + BODY_MS);
    else if (load && status >= 400) tell(tab, { type: "trouble", text: `HTTP ${status}`, isFatal: false });
    trafficOf(tab).changed.emit();
  });
  on("Network.loadingFinished", { requestId }, (tab, event) => {
    finish(tab, (key, { kind }) => key === event.requestId && kind === "request");
  });
  on("Network.loadingFailed", { requestId, errorText: z.string() }, (tab, event) => {
    const isPage = trafficOf(tab).loads.get(event.requestId)?.kind === "page";
    // Any other failure is followed by the browser's error page.
    if (!isPage || event.errorText === "net::ERR_ABORTED") return finish(tab, (key) => key === event.requestId);
    tell(tab, { type: "trouble", text: event.errorText, isFatal: true });
    begin(tab, event.requestId, "page", START_MS);
  });
  // A frame that is removed tells nothing more of its requests.
  on("Target.detachedFromTarget", { targetId: frameId }, (tab, { targetId }) => {
    finish(tab, (_key, { remoteFrame }) => remoteFrame === targetId);
  });
}

const topFrame = z.object({
  id: frameId,
  parentId: z.undefined().optional(),
  url,
  urlFragment: z.string().default(""),
  unreachableUrl: url.optional(),
});
const frameTree = z.object({ frameTree: z.object({ frame: topFrame }) });

/** A tab's target has the id of its top frame. */
const ownTarget = z.object({ targetInfo: z.object({ targetId: frameId }) });

function urlOf({ unreachableUrl, url, urlFragment }: z.output<typeof topFrame>): string {
  return unreachableUrl ?? url + urlFragment;
}

debuggerAttached.listen((tab) => {
  function note(answer: unknown): void {
    const { frame } = frameTree.parse(answer).frameTree;
    Object.assign(trafficOf(tab), { topFrameId: frame.id, url: urlOf(frame) });
  }
  function noteId(answer: unknown): void {
    trafficOf(tab).topFrameId ??= ownTarget.parse(answer).targetInfo.targetId;
  }
  // A busy page may answer only after the first action has begun to leave it. The browser answers at once.
  sendRaw(tab, "Target.getTargetInfo").then(noteId, () => undefined);
  sendRaw(tab, "Page.getFrameTree").then(note, () => undefined);
});
onDebuggerEvent("Page.frameNavigated", { frame: topFrame }, (tab, { frame }) => {
  trafficOf(tab).topFrameId = frame.id;
  // The page's process tells of its new document first. Until the browser does, messages would go to the old one.
  if (!trafficOf(tab).isCommitKnown && !frame.unreachableUrl) begin(tab, COMMIT, "page", START_MS);
  trafficOf(tab).isCommitKnown = false;
  forgetTopFrame(tab);
  tell(tab, { type: "committed", url: urlOf(frame) });
  finish(tab, (key) => key !== POPUP && key !== COMMIT);
});
chrome.webNavigation.onCommitted.addListener(({ tabId, frameId }) => {
  const tab = frameId === 0 ? ownedTab(tabId) : undefined;
  if (!tab) return;
  const { loads } = trafficOf(tab);
  trafficOf(tab).isCommitKnown = !loads.has(COMMIT) && trafficOf(tab).topFrameId !== undefined;
  forgetTopFrame(tab);
  finish(tab, (key) => key === COMMIT);
});
onDebuggerEvent("Page.navigatedWithinDocument", { frameId, url }, (tab, event) => {
  if (event.frameId === trafficOf(tab).topFrameId) tell(tab, { type: "moved", url: event.url });
  finish(tab, (key) => key === ASKED);
});
onDebuggerEvent("Page.downloadWillBegin", { url, suggestedFilename: z.string() }, (tab, event) => {
  tell(tab, { type: "download", url: event.url, name: event.suggestedFilename });
  finish(tab, (key, { kind }) => key === ASKED || kind === "page");
});
onDebuggerEvent("Page.windowOpen", { url }, (tab, event) => {
  tell(tab, { type: "window", url: event.url });
  begin(tab, POPUP, "request", START_MS);
});
tabAdopted.listen(({ tab, opener }) => {
  if (!opener) return;
  tell(opener, { type: "popup", tab });
  finish(opener, (key) => key === POPUP);
});
