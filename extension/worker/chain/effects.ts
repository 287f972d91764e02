// What an action causes in its tab: gathered as it happens, waited for within bounds, and written into its record.
import { clip } from "../../../shared/locate/text.ts";
import { withoutCredentials } from "../../../shared/locate/urls.ts";
import type { Aftermath } from "../../../shared/protocol/input.ts";
import { mayRead } from "../consent/origins.ts";
import { foreignFrameRemoved } from "../debugger/connection.ts";
import { openDialog } from "../debugger/dialogs.ts";
import { eventsOf } from "../debugger/events.ts";
import { type Load, pendingLoads, type TabEvent, trafficOf } from "../debugger/traffic.ts";
import { callFrame, callTop, type Frame, unlessNavigated } from "../page/frames.ts";
import type { Call } from "../sessions/session.ts";
import { describeTab } from "../tabs/describe-tab.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { pause, until } from "../waiting.ts";
import type { Action } from "./action.ts";

/** A request may lead to another, and that to a navigation. A page that polls would go on for ever. */
const MAX_ROUNDS = 4;
const SETTLE_MS = 5000;
const NEWS_MS = 200;
const MAX_DIALOG_TEXT = 1000;

function endsOf(loads: Load[]): number[] {
  return loads.map(({ until }) => until).filter((end) => end > performance.now());
}

/** Says whether they all ended, or stopped counting, in the action's time. */
export async function waitOut(action: Action, loads: () => Load[]): Promise<boolean> {
  const { changed } = trafficOf(action.tab);
  for (;;) {
    const ends = endsOf(loads());
    if (ends.length === 0 || action.remainingMs === 0) return ends.length === 0;
    const ms = Math.min(Math.min(...ends) - performance.now(), action.remainingMs);
    await until(() => endsOf(loads()).join() !== ends.join(), changed, ms, action.signal);
  }
}

export function pageLoads(tab: OwnedTab): Load[] {
  return pendingLoads(tab).filter(({ kind }) => kind === "page");
}

const givenInput = new WeakSet<Frame>();

export function hasHadInput(frame: Frame): boolean {
  return givenInput.has(frame);
}

/** For what does not begin with a look for a target, which would wait by itself. */
export async function awaitHeldTasks(call: Call, frame: Frame): Promise<void> {
  if (hasHadInput(frame)) await callFrame(call, frame, "held_tasks", {}).catch(unlessNavigated);
}

export class Effects {
  /** The tab's newest address, if it has changed. */
  url: string | undefined;
  hasCommitted = false;
  isFormInvalid = false;
  trouble: Extract<TabEvent, { type: "trouble" }> | undefined;
  download: { url: string; name: string } | undefined;
  readonly windows: string[] = [];
  readonly #action: Action;
  #started: Load[] = [];
  #isNewRoute = false;
  #popup: OwnedTab | undefined;
  #input: { frame: Frame; handled?: Promise<Aftermath | undefined> } | undefined;

  constructor(action: Action) {
    this.#action = action;
    const { tab, signal } = action;
    trafficOf(tab).events.listen((event) => this.#note(event), signal);
    foreignFrameRemoved.listen(
      (from) => from === tab && action.note("removed another extension's frame, which blocked input"),
      signal,
    );
  }

  /** Input has gone to this frame. With `isPress`, even a chain that goes on waits for what the input starts. */
  follow(frame: Frame, isPress: boolean): void {
    givenInput.add(frame);
    this.#input = { frame, handled: isPress ? this.#aftermathIn(frame) : undefined };
    this.#input.handled?.catch(() => undefined);
  }

  /** Resolves once the page has run its handlers for the latest press. */
  async handled(): Promise<void> {
    await this.#input?.handled;
  }

  warnOfFileChooser(): void {
    const { tab, signal } = this.#action;
    const on = eventsOf(tab, signal);
    on("Page.fileChooserOpened", {}, () => this.#action.note("it asks for a file: use api.upload on it"));
  }

  async settle(isLast: boolean): Promise<void> {
    const action = this.#action;
    action.allow(SETTLE_MS);
    const waitsForRequests = isLast || this.#input?.handled !== undefined || action.startsLoads;
    let report = await (this.#input?.handled ?? (waitsForRequests ? this.#lookAgain(false) : undefined));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      action.facts.alert = report?.alert ?? action.facts.alert;
      this.isFormInvalid ||= report?.isFormInvalid ?? false;
      if (report?.isLeaving) await this.#awaitDeparture();
      const started = this.#started.splice(0).filter(({ kind }) => waitsForRequests || kind === "page");
      const hasNews = started.length > 0 || this.#isNewRoute || (round === 0 && this.hasCommitted);
      if (!hasNews) return;
      if (!(await waitOut(action, () => [...started, ...pageLoads(action.tab)]))) {
        if (pageLoads(action.tab).length > 0) action.note("the next page is still loading");
        return;
      }
      // The next action waits for the new document itself, and its scripts' requests are not this action's.
      if (this.hasCommitted && !isLast) return;
      report = await this.#lookAgain(this.hasCommitted);
      if (this.hasCommitted) this.#started = this.#started.filter(({ kind, until }) => kind === "page" && until > 0);
    }
  }

  async writeRecord(): Promise<void> {
    const { call, facts, tab } = this.#action;
    if (this.url) facts.navigation = mayRead(call, this.url) ? withoutCredentials(this.url) : new URL(this.url).origin;
    if (this.trouble && !this.#action.startsLoads) this.#action.note(this.trouble.text);
    if (this.download) facts.download ??= { name: clip(this.download.name) };
    const dialog = openDialog(tab);
    if (dialog) {
      const isReadable = dialog.origin === "null" || mayRead(call, dialog.origin);
      facts.dialog = {
        type: dialog.type,
        text: isReadable ? clip(dialog.text, MAX_DIALOG_TEXT) : `(from ${dialog.origin})`,
      };
    }
    const popup = this.#popup && (await describeTab(call, this.#popup).catch(() => undefined));
    if (popup) facts.tab = { tab: popup.tab, url: popup.url };
  }

  #note(event: TabEvent): void {
    // What the page did while the action was still looking for its target is not the action's doing.
    if (this.#action.input === "none") return;
    // Nor is what another site's frame asks for, when the input went to the top page.
    if (event.type === "load" && event.load.remoteFrame && !this.#input?.frame.parent) return;
    if (event.type === "load") this.#started.push(event.load);
    else if (event.type === "trouble") this.trouble = event;
    else if (event.type === "download") this.download = event;
    else if (event.type === "window") this.windows.push(event.url);
    else if (event.type === "popup") this.#popup = event.tab;
    else {
      this.url = event.url;
      this.hasCommitted ||= event.type === "committed";
      // A plain fragment only scrolls.
      this.#isNewRoute = event.type === "moved" && !/#[^/!]*$/.test(event.url);
    }
  }

  #aftermathIn(frame: Frame): Promise<Aftermath | undefined> {
    const newRoute = this.#isNewRoute;
    this.#isNewRoute = false;
    const next = this.#action.next()?.target;
    return callFrame(this.#action.call, frame, "aftermath", { newRoute, next }).catch(unlessNavigated);
  }

  /** Never asks the person: a page on an origin that is not yet allowed is left unread. */
  async #lookAgain(isNewPage: boolean): Promise<Aftermath | undefined> {
    const { call, tab, startsLoads } = this.#action;
    if (this.#input && !isNewPage) return this.#aftermathIn(this.#input.frame);
    const newRoute = this.#isNewRoute && !startsLoads;
    this.#isNewRoute = false;
    if (this.trouble?.isFatal || !this.url || !mayRead(call, this.url)) return undefined;
    return callTop({ ...call, gate: "look" }, tab, "aftermath", { newRoute });
  }

  /** The document knows first. The debugger hears a little later, and never of a frame in another process. */
  async #awaitDeparture(): Promise<void> {
    const { tab, signal } = this.#action;
    const frame = this.#input?.frame;
    if (!frame || frame.closed.aborted || this.hasCommitted) return;
    const hasHeard = (): boolean =>
      this.#started.some((load) => !load.remoteFrame) || this.url !== undefined || this.download !== undefined;
    if (await until(hasHeard, trafficOf(tab).changed, frame.parent ? 0 : NEWS_MS, signal)) return;
    if (frame.parent && !this.download)
      await pause(SETTLE_MS, AbortSignal.any([signal, frame.closed])).catch(() => signal.throwIfAborted());
  }
}
