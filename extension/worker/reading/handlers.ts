// The verbs that look at a page and change nothing.
import { fitOutline } from "../../../shared/locate/fit-outline.ts";
import { withoutCredentials } from "../../../shared/locate/urls.ts";
import { rank } from "../../../shared/locate/verdict.ts";
import type { OutputOf } from "../../../shared/verbs/contract.ts";
import type { locatingVerbs } from "../../../shared/verbs/locating.ts";
import type { readingVerbs } from "../../../shared/verbs/reading.ts";
import type { Filters } from "../../../shared/verbs/target.ts";
import { awaitHeldTasks } from "../chain/effects.ts";
import { isOriginAllowed, requireOrigin, requireScript } from "../consent/origins.ts";
import { openDialog, unlessDialog } from "../debugger/dialogs.ts";
import { callFrame, throughNavigations, topFrame } from "../page/frames.ts";
import { anchorMiss, missError } from "../page/misses.ts";
import { anchorProblem, distinctRefs, surveyPage } from "../page/surveys.ts";
import { onTarget } from "../page/targets.ts";
import { flatten, omittedIn } from "../page/walk.ts";
import { learnPageSecrets } from "../secrets/capture.ts";
import type { Call, WorkerHandlers } from "../sessions/session.ts";
import { describeTab } from "../tabs/describe-tab.ts";
import { currentTab, type OwnedTab } from "../tabs/owned-tabs.ts";
import { widgetStateOf } from "../widgets/state.ts";
import { consoleLog } from "./console-log.ts";
import { digest } from "./digest.ts";
import { evaluateInPage } from "./evaluate.ts";
import { networkLog } from "./network-log.ts";
import { joinNodes, readTarget, readUnder } from "./scopes.ts";
import { screenshot } from "./screenshot.ts";

type Verbs = typeof locatingVerbs & typeof readingVerbs;

/** A page that a dialog has frozen would never answer. */
function onLivePage<Result>(call: Call, read: (tab: OwnedTab) => Promise<Result>): Promise<Result> {
  const tab = currentTab(call.session);
  return unlessDialog(tab, () => read(tab));
}

function search(call: Call, tab: OwnedTab, filters: Filters, limit: number): Promise<OutputOf<Verbs["search"]>> {
  const query = { target: { $find: filters } };
  return throughNavigations(async () => {
    const page = await surveyPage(call, tab, query, { limit, listing: true });
    const problem = anchorProblem(page);
    if (problem) throw missError(await anchorMiss(call, page, query, problem));
    const ranked = rank(page.matches);
    const omitted = {
      ...page.omitted,
      nonInteractive: page.omitted.nonInteractive + page.matches.length - ranked.length,
      overLimit: page.omitted.overLimit + Math.max(0, ranked.length - limit),
    };
    return { $list: await distinctRefs(call, page, ranked.slice(0, limit)), omitted };
  });
}

async function getState(call: Call, tab: OwnedTab): Promise<OutputOf<Verbs["get_state"]>> {
  const frozen = openDialog(tab);
  if (frozen) {
    const dialog = { type: frozen.type, text: isOriginAllowed(call, frozen.origin) ? frozen.text : "" };
    return { ...(await describeTab(call, tab)), state: null, dialog, focus: null };
  }
  const page = await unlessDialog(tab, () =>
    readUnder(call, tab, undefined, (frame, scope) => callFrame(call, frame, "attention", scope)),
  );
  const answers = flatten(page).flatMap(({ answer }) => answer ?? []);
  const modal = answers.find((answer) => answer.modal)?.modal;
  return {
    ...(await describeTab(call, tab)),
    state: (await widgetStateOf(call, tab)) ?? null,
    dialog: modal ? { type: "modal", text: modal.text, path: modal.path } : null,
    focus: answers.findLast((answer) => answer.focus)?.focus?.path ?? null,
  };
}

export const readingHandlers: WorkerHandlers<Verbs> = {
  search: ({ limit, ...filters }, call) => onLivePage(call, (tab) => search(call, tab, filters, limit)),
  one: (filters, call) =>
    onLivePage(call, async (tab) => {
      const found = await onTarget(call, tab, { $find: filters }, "describe", {}, { waitMs: 0 });
      if ("miss" in found) throw missError(found.miss);
      return found.result;
    }),
  outline: ({ under, depth }, call) =>
    onLivePage(call, async (tab) => {
      const page = await readUnder(call, tab, under, (frame, scope) =>
        callFrame(call, frame, "outline", { ...scope, depth }),
      );
      const { url, title } = await describeTab(call, tab);
      const nodes = joinNodes(page, (node, note) => ({ ...node, note }));
      return fitOutline({
        title,
        url: withoutCredentials(url),
        nodes,
        omitted: omittedIn(page),
        partial: page.answer?.partial,
      });
    }),
  snapshot: ({ under, role, in_view, limit }, call) =>
    onLivePage(call, async (tab) => {
      const options = { roles: role === undefined ? undefined : [role].flat(), inView: in_view, limit };
      const page = await readUnder(call, tab, under, (frame, scope) =>
        callFrame(call, frame, "snapshot", { ...scope, ...options }),
      );
      return { $list: joinNodes(page, (node, value) => ({ ...node, value })), omitted: omittedIn(page) };
    }),
  digest: ({ under, offset }, call) => onLivePage(call, (tab) => digest(call, tab, under, offset)),
  read: ({ target }, call) => onLivePage(call, async (tab) => (await readTarget(call, tab, target, "read", {})).result),
  table: ({ target, ...range }, call) =>
    onLivePage(call, async (tab) => (await readTarget(call, tab, target, "table", range)).result),
  get_state: (_, call) => getState(call, currentTab(call.session)),
  screenshot: (input, call) => onLivePage(call, (tab) => screenshot(call, tab, input)),
  evaluate: ({ js }, call) =>
    onLivePage(call, async (tab) => {
      await awaitHeldTasks(call, await topFrame(call, tab));
      const { origin } = await topFrame(call, tab);
      await requireScript(call, origin, js);
      return evaluateInPage(call, tab, js, origin);
    }),
  console_log: ({ limit }, call) =>
    onLivePage(call, async (tab) => {
      await requireOrigin(call, (await topFrame(call, tab)).origin);
      await learnPageSecrets(call, tab);
      return consoleLog(call, tab, limit);
    }),
  network_log: ({ limit }, call) =>
    onLivePage(call, async (tab) => {
      await requireOrigin(call, (await topFrame(call, tab)).origin);
      await learnPageSecrets(call, tab);
      return networkLog(call, tab, limit);
    }),
};
