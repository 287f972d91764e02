// Chrome draws a background tab about once a second. A screencast makes it draw at full rate, as waits and animations
// need. Each frame takes time from a chain of quick actions, though, so those run undrawn until a need or a rest.
import { perOwner } from "../../../shared/per-owner.ts";
import { framesAsked } from "../page/connection.ts";
import { type OwnedTab, ownedTab } from "../tabs/owned-tabs.ts";

/** Work that takes longer than this may be waiting for a frame, and a longer gap is a rest. */
export const QUICK_MS = 25;
const MAX_UNDRAWN_MS = 100;
/** Too small and too rare to be worth sending, yet Chrome draws every frame for it. */
const SCREENCAST = { format: "jpeg", quality: 1, maxWidth: 16, maxHeight: 16, everyNthFrame: 1000 };

interface Drawing {
  /** `drawn` lasts until the tab is idle, or a chain starts after a rest. */
  state: "idle" | "undrawn" | "drawn";
  /** When the present run of quick work is drawn after all. */
  dueAt: number;
  timer?: ReturnType<typeof setTimeout>;
}

const drawingOf = perOwner((_tab: OwnedTab): Drawing => ({ state: "idle", dueAt: 0 }));

function enter(tab: OwnedTab, state: Drawing["state"]): void {
  const drawing = drawingOf(tab);
  const isDrawn = state === "drawn";
  if (isDrawn !== (drawing.state === "drawn")) {
    const [method, params] = isDrawn ? ["Page.startScreencast", SCREENCAST] : ["Page.stopScreencast"];
    // It goes behind the action's first question to the page, and fails only on a detach, which the action meets too.
    setTimeout(() => chrome.debugger.sendCommand({ tabId: tab.id }, method, params).catch(() => undefined));
  }
  clearTimeout(drawing.timer);
  drawing.state = state;
}

/** Work begins or ends. The tab is drawn unless that happens again soon, since a page may need a frame and not say. */
export function drawSoon(tab: OwnedTab, { isAfterRest = false } = {}): void {
  const drawing = drawingOf(tab);
  if (drawing.state === "drawn" && !isAfterRest) return;
  if (drawing.state !== "undrawn") drawing.dueAt = performance.now() + MAX_UNDRAWN_MS;
  enter(tab, "undrawn");
  drawing.timer = setTimeout(() => enter(tab, "drawn"), Math.min(QUICK_MS, drawing.dueAt - performance.now()));
}

/** An idle tab is left as Chrome keeps it. */
export function drawNow(tab: OwnedTab): void {
  if (drawingOf(tab).state !== "idle") enter(tab, "drawn");
}

export function stopDrawing(tab: OwnedTab): void {
  enter(tab, "idle");
}

framesAsked.listen((tabId) => {
  const tab = ownedTab(tabId);
  if (tab) drawNow(tab);
});
