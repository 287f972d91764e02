import type { tabVerbs } from "../../../shared/verbs/tabs.ts";
import { requireOrigin } from "../consent/origins.ts";
import type { WorkerHandlers } from "../sessions/session.ts";
import { closeTab } from "./close-tab.ts";
import { describeTab } from "./describe-tab.ts";
import { openTab } from "./open-tab.ts";
import { chooseTab, currentTab, currentTabId, releaseTab, tabById, tabsOf } from "./owned-tabs.ts";

export const tabHandlers: WorkerHandlers<typeof tabVerbs> = {
  drive: async ({ url, why }, call) => {
    await requireOrigin(call, new URL(url).origin, why);
    return describeTab(call, await openTab(call, url));
  },

  tabs: (_input, call) => {
    const current = currentTabId(call.session);
    return Promise.all(
      tabsOf(call.session).map(async (tab) => ({ ...(await describeTab(call, tab)), current: tab.id === current })),
    );
  },

  use_tab: ({ id }, call) => {
    const tab = tabById(call.session, id);
    chooseTab(call.session, id);
    return describeTab(call, tab);
  },

  close_tab: async ({ id }, call) => {
    const { session } = call;
    const tab = id === undefined ? currentTab(session) : tabById(session, id);
    // A tab that the person handed over is theirs, with whatever they typed in it: it is only given back.
    if (tab.opened) await closeTab(call, tab);
    releaseTab(tab.id);
    chooseTab(session, currentTabId(session) ?? tabsOf(session).at(-1)?.id);
    return { closed: tab.id, current: currentTabId(session) ?? null };
  },
};
