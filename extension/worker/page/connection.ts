// The line to the content script of one document. Nothing here checks a grant: frames.ts does, and is its only user.
import { codeOf, messageOf, WidgeonError } from "../../../shared/protocol/errors.ts";
import type { Arrival } from "../../../shared/protocol/input.ts";
import { ARRIVAL_ID, FRAMES_ID, PAGE_PORT, type PageAnswer, type PageQuestion } from "../../../shared/protocol/page.ts";
import { unlessAborted } from "../../../shared/unless-aborted.ts";
import { Signal } from "../signal.ts";
import { MAIN_SCRIPT, type Script } from "./scripts.ts";

const CONNECT_TIMEOUT_MS = 5000;

/** Gives the id of a tab whose page has asked to be drawn. */
export const framesAsked = new Signal<number>();

export function navigatedError(): WidgeonError {
  return new WidgeonError("Navigated", "navigated", "The page went away before it answered. Look at it again.");
}

export function isNavigated(error: unknown): boolean {
  return codeOf(error) === "navigated";
}

async function inject(tabId: number, documentId: string, files: string[]): Promise<void> {
  const target = { tabId, documentIds: [documentId] };
  try {
    await chrome.scripting.executeScript({ target, files, injectImmediately: true });
  } catch (error) {
    if (/No (document|frame|tab) with|was removed|not ready/.test(messageOf(error))) throw navigatedError();
    // Chrome says this of a crashed tab too.
    if (/must request permission/.test(messageOf(error))) {
      const message = "The tab has crashed, or the browser keeps Widgeon out of this site. Try api.reload().";
      throw new WidgeonError("PageUnavailable", "page_unavailable", message);
    }
    const problem = `The browser does not let Widgeon into this page (${messageOf(error).replace(/\.$/, "")}).`;
    throw new WidgeonError("PageUnavailable", "page_unavailable", `${problem} Go to another with api.navigate(url).`);
  }
}

export class Connection {
  readonly sender: chrome.runtime.MessageSender;
  readonly #port: chrome.runtime.Port;
  readonly #closed = new AbortController();
  readonly #pending = new Map<number, (answer: PageAnswer<never>) => void>();
  readonly #scripts: Map<Script, Promise<void>>;
  #lastId = 0;

  constructor(port: chrome.runtime.Port, injected: Script[]) {
    this.#port = port;
    this.#scripts = new Map(injected.map((script) => [script, Promise.resolve()]));
    this.sender = port.sender ?? {};
    this.#pending.set(FRAMES_ID, () => framesAsked.emit(this.sender.tab?.id ?? -1));
    port.onMessage.addListener((answer: PageAnswer<never>) => this.#pending.get(answer?.id)?.(answer));
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chrome from logging that the page went into the back-forward cache.
      void chrome.runtime.lastError;
      this.#closed.abort(navigatedError());
    });
  }

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  load(script: Script): Promise<void> {
    const files = script.filter((file) => !MAIN_SCRIPT.includes(file));
    const loading = this.#scripts.get(script) ?? inject(this.sender.tab?.id ?? -1, this.sender.documentId ?? "", files);
    this.#scripts.set(script, loading);
    return loading;
  }

  request<Result>(method: string, params: unknown, signal: AbortSignal): Promise<PageAnswer<Result>> {
    const stop = AbortSignal.any([signal, this.closed]);
    stop.throwIfAborted();
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      const withdraw = (): void => {
        this.#pending.delete(id);
        if (!this.closed.aborted) this.#send({ id, cancel: true });
        reject(stop.reason);
      };
      stop.addEventListener("abort", withdraw);
      this.#pending.set(id, (answer: PageAnswer<Result>) => {
        this.#pending.delete(id);
        stop.removeEventListener("abort", withdraw);
        resolve(answer);
      });
      this.#send({ id, method, params });
    });
  }

  nextArrival(signal: AbortSignal): Promise<Arrival> {
    const arrival = new Promise<Arrival>((resolve) => this.#pending.set(ARRIVAL_ID, ({ result }) => resolve(result)));
    return unlessAborted(arrival, AbortSignal.any([signal, this.closed]));
  }

  #send(question: PageQuestion): void {
    try {
      this.#port.postMessage(question);
    } catch (error) {
      if (!/disconnected/.test(messageOf(error))) throw error;
      this.#closed.abort(navigatedError());
    }
  }
}

interface Expected {
  tabId: number;
  frameId: number;
  scripts: Script[];
  arrival: PromiseWithResolvers<Connection>;
}

const connections = new Map<string, Promise<Connection>>();
const awaited = new Map<string, Expected>();

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== PAGE_PORT) return;
  const { documentId = "", frameId, tab } = port.sender ?? {};
  const expected = awaited.get(documentId);
  if (expected) return expected.arrival.resolve(new Connection(port, expected.scripts));
  port.disconnect();
  // A script that is sent to a document on its way out may run in the next one instead.
  for (const other of awaited.values()) {
    if (other.tabId === tab?.id && other.frameId === frameId) other.arrival.reject(navigatedError());
  }
});

async function open(tabId: number, frameId: number, documentId: string, scripts: Script[]): Promise<Connection> {
  const arrival = Promise.withResolvers<Connection>();
  awaited.set(documentId, { tabId, frameId, scripts, arrival });
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const injected = inject(tabId, documentId, [...new Set(scripts.flat())]).then(() => {
      timer = setTimeout(() => arrival.reject(navigatedError()), awaited.has(documentId) ? CONNECT_TIMEOUT_MS : 0);
      return arrival.promise;
    });
    const connection = await Promise.race([arrival.promise, injected]);
    connection.closed.addEventListener("abort", () => connections.delete(documentId));
    return connection;
  } catch (error) {
    connections.delete(documentId);
    throw error;
  } finally {
    clearTimeout(timer);
    awaited.delete(documentId);
  }
}

/** A new document gets `script` with the main one, since a loading page may keep each injection waiting. */
export function connectionTo(
  tabId: number,
  frameId: number,
  documentId: string,
  script = MAIN_SCRIPT,
): Promise<Connection> {
  const connection = connections.get(documentId) ?? open(tabId, frameId, documentId, [MAIN_SCRIPT, script]);
  connections.set(documentId, connection);
  return connection;
}
