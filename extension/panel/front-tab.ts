// The web page that the person is looking at: the one beside the side panel, or else the one that they saw last.
import { originOf } from "../../shared/origin.ts";
import { browser } from "../browser.ts";

export interface FrontTab {
  id: number;
  title: string;
  origin: string;
}

const WEB = ["http://*/*", "https://*/*"];

async function frontTab(): Promise<FrontTab | undefined> {
  const isSidePanel = !(await browser.tabs.getCurrent());
  const tabs = await browser.tabs.query(isSidePanel ? { url: WEB, active: true, currentWindow: true } : { url: WEB });
  const [tab] = tabs.sort(
    (a, b) => Number(b.active) - Number(a.active) || (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0),
  );
  // The query also matches an address that a tab is still on its way to.
  const origin = originOf(tab?.url);
  return tab?.id !== undefined && origin ? { id: tab.id, title: tab.title ?? "", origin } : undefined;
}

export function watchFrontTab(listener: (tab: FrontTab | undefined) => void): void {
  const look = (): void => void frontTab().then(listener);
  browser.tabs.onActivated.addListener(look);
  browser.tabs.onRemoved.addListener(look);
  browser.tabs.onUpdated.addListener((_id, change) => (change.url || change.title) && look());
  look();
}
