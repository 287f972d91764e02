// The documents in a tab, and the one way to talk to them. Every message passes the origin check in `sendIfAllowed`.

import { originOf } from "../../../shared/origin.ts";
import { perOwner } from "../../../shared/per-owner.ts";
import { fromErrorData, WidgeonError } from "../../../shared/protocol/errors.ts";
import type { ElementRequests, PageRequests } from "../../../shared/protocol/page.ts";
import type { ParamsOf, ResultOf } from "../../../shared/protocol/peer.ts";
import { unlessAborted } from "../../../shared/unless-aborted.ts";
import { isOriginAllowed, requireOrigin } from "../consent/origins.ts";
import { takeSecrets, withOwnSecrets } from "../secrets/book.ts";
import type { Call } from "../sessions/session.ts";
import { wakeTab } from "../tabs/open-tab.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { within } from "../waiting.ts";
import { type Connection, connectionTo, isNavigated, navigatedError } from "./connection.ts";
import { type Script, scriptFor } from "./scripts.ts";

export { isNavigated } from "./connection.ts";

/** One document. When its frame navigates, this stays behind. */
export interface Frame {
  tab: OwnedTab;
  id: number;
  documentId: string;
  /** From the browser, never from the page. */
  origin: string;
  closed: AbortSignal;
  parent?: Frame;
  connection: Connection;
}

export type FrameDetails = chrome.webNavigation.GetAllFrameResultDetails;
type Method = keyof PageRequests;

const COMMIT_TIMEOUT_MS = 30_000;
const RECHECK_MS = 100;
const MAX_NAVIGATIONS = 20;
/** A frame that is this slow to take the script is taken to have nothing in it. */
const CHILD_TIMEOUT_MS = 3000;

const knownTop = perOwner((_tab: OwnedTab): { frame?: Frame } => ({}));

function stopOf(call: Call, tab: OwnedTab): AbortSignal {
  return AbortSignal.any([call.signal, tab.released]);
}

/** For `catch`: a document that went away gives no answer, and any other error stands. */
export function unlessNavigated(error: unknown): undefined {
  if (!isNavigated(error)) throw error;
}

/** A sandboxed document has no origin of its own. It counts as the site that served it, or that wrote it. */
async function enter(place: Omit<Frame, "closed" | "connection">, script?: Script): Promise<Frame> {
  const connection = await connectionTo(place.tab.id, place.id, place.documentId, script);
  const origin = originOf(connection.sender.origin) ?? place.origin;
  return { ...place, origin, closed: connection.closed, connection };
}

async function nextCommit(signal: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<unknown>();
  chrome.webNavigation.onCommitted.addListener(resolve);
  await within(unlessAborted(promise, signal), RECHECK_MS).finally(() =>
    chrome.webNavigation.onCommitted.removeListener(resolve),
  );
}

async function enterTop(
  call: Call,
  tab: OwnedTab,
  stop: AbortSignal,
  script: Script | undefined,
): Promise<Frame | undefined> {
  const details = await chrome.webNavigation.getFrame({ tabId: tab.id, frameId: 0 }).catch(() => null);
  const origin = originOf(details?.url);
  if (!origin || details?.errorOccurred) {
    if ((await wakeTab(tab, stop)) || (await chrome.tabs.get(tab.id)).status === "loading") return undefined;
  }
  // A download or a cancelled load is marked as an error too, though the page is still there.
  if (details && origin) {
    await requireOrigin(call, origin);
    return unlessAborted(enter({ tab, id: 0, documentId: details.documentId, origin }, script), stop);
  }
  const problem = "The tab does not show an http or https page. Go to one with api.navigate(url).";
  throw new WidgeonError("PageUnavailable", "page_unavailable", problem);
}

/** The tab's present document. While a new one is on its way, it waits for that. `method` is what it will be asked. */
export async function topFrame(call: Call, tab: OwnedTab, method?: Method | keyof ElementRequests): Promise<Frame> {
  const known = knownTop(tab);
  if (known.frame && !known.frame.closed.aborted) return known.frame;
  const stop = stopOf(call, tab);
  for (let waited = 0; waited < COMMIT_TIMEOUT_MS; waited += RECHECK_MS) {
    stop.throwIfAborted();
    known.frame = await enterTop(call, tab, stop, method && scriptFor(method)).catch(unlessNavigated);
    if (known.frame && !known.frame.closed.aborted) return known.frame;
    await nextCommit(stop);
  }
  throw navigatedError();
}

export function forgetTopFrame(tab: OwnedTab): void {
  knownTop(tab).frame = undefined;
}

export async function frameDetailsOf(tab: OwnedTab): Promise<FrameDetails[]> {
  return (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
}

/** Whatever their origins. Frames that the browser closes to extensions are left out. */
export async function childrenOf(call: Call, parent: Frame, details: FrameDetails[]): Promise<Frame[]> {
  const stop = AbortSignal.any([stopOf(call, parent.tab), AbortSignal.timeout(CHILD_TIMEOUT_MS)]);
  const entering = details
    .filter(
      ({ parentDocumentId, url }) => parentDocumentId === parent.documentId && /^(https?|about|blob|data):/.test(url),
    )
    .map(({ frameId, documentId, url }) =>
      unlessAborted(
        enter({ tab: parent.tab, id: frameId, documentId, origin: originOf(url) ?? parent.origin, parent }),
        stop,
      ),
    );
  const entered = await Promise.allSettled(entering);
  call.signal.throwIfAborted();
  return entered.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
}

/** The top one first. Unless `all`, only those whose origin the call is already allowed. */
export async function framesOf(call: Call, tab: OwnedTab, { all = false } = {}): Promise<Frame[]> {
  const [top, details] = await Promise.all([topFrame(call, tab), frameDetailsOf(tab)]);
  const frames = [top];
  for (const frame of frames) frames.push(...(await childrenOf(call, frame, details)));
  return frames.filter((frame) => all || frame === top || isOriginAllowed(call, frame.origin));
}

async function send<Result>(
  call: Call,
  frame: Frame,
  script: Script,
  method: Method,
  params: unknown,
): Promise<Result> {
  const stop = stopOf(call, frame.tab);
  await unlessAborted(frame.connection.load(script), stop);
  const question = withOwnSecrets(call.session, frame.origin, params);
  const answer = await frame.connection.request<Result>(method, question, stop);
  const { result, error } = takeSecrets(call.session, frame.origin, answer);
  if (error) throw fromErrorData(error);
  return result;
}

async function sendIfAllowed<Result>(
  call: Call,
  frame: Frame,
  script: Script,
  method: Method,
  params: unknown,
): Promise<Result> {
  frame.closed.throwIfAborted();
  await requireOrigin(call, frame.origin);
  return send(call, frame, script, method, params);
}

/** Only for answers that stay in the worker. */
export function callFrameUnasked<Name extends Method>(
  call: Call,
  frame: Frame,
  method: Name,
  params: ParamsOf<PageRequests, Name>,
): Promise<ResultOf<PageRequests, Name>> {
  return send(call, frame, scriptFor(method), method, params);
}

/** Throws an error that `isNavigated` knows if the document has gone. */
export function callFrame<Name extends Method>(
  call: Call,
  frame: Frame,
  method: Name,
  params: ParamsOf<PageRequests, Name>,
): Promise<ResultOf<PageRequests, Name>> {
  return sendIfAllowed(call, frame, scriptFor(method), method, params);
}

/** Null if the frame finds no one element for the query. */
export function callElement<Name extends keyof ElementRequests>(
  call: Call,
  frame: Frame,
  request: ParamsOf<PageRequests, "on_target"> & { method: Name; params: ParamsOf<ElementRequests, Name> },
): Promise<{ result: ResultOf<ElementRequests, Name> } | null> {
  return sendIfAllowed(call, frame, scriptFor(request.method), "on_target", request);
}

/** Runs `work` again whenever a document goes away under it. */
export async function throughNavigations<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!isNavigated(error) || attempt === MAX_NAVIGATIONS) throw error;
    }
  }
}

export function callTop<Name extends Method>(
  call: Call,
  tab: OwnedTab,
  method: Name,
  params: ParamsOf<PageRequests, Name>,
): Promise<ResultOf<PageRequests, Name>> {
  return throughNavigations(async () => callFrame(call, await topFrame(call, tab, method), method, params));
}
