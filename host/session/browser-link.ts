// A session's connection to one browser profile. It is made on need, and nothing is ever replayed over a new one.
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { argumentError, WidgeonError } from "../../shared/protocol/errors.ts";
import { PROTOCOL_VERSION } from "../../shared/protocol/frames.ts";
import type { Answerer, ParamsOf, Peer, ResultOf } from "../../shared/protocol/peer.ts";
import type { SessionInfo, WorkerRequests } from "../../shared/protocol/requests.ts";
import { unlessAborted } from "../../shared/unless-aborted.ts";
import { dial, type Endpoint, isRunning, listEndpoints } from "../local/endpoints.ts";
import { socketPeer } from "../local/socket-peer.ts";
import { VERSION } from "../local/version.ts";
import type { Browser } from "./types.ts";

const PATIENCE_MS = 4000;
/** A worker that was killed while idle, with no page or panel to wake it, starts again at its half-minute alarm. */
const WORKER_RETURN_MS = 35_000;
const LOOK_AGAIN_MS = 50;
const GREETING_TIMEOUT_MS = 10_000;

export interface LinkOwner {
  home: string;
  describe(): Omit<SessionInfo, "key">;
  answer: Answerer;
  onConnected(state: { stopped: boolean }): void;
  onDisconnected(): void;
}

function unavailable(code: string, message: string): WidgeonError {
  return new WidgeonError("BrowserUnavailable", code, message);
}

/** A chain's first call leaves at once, and those that follow in the same moment leave together. */
function gatherFollowers(stream: Socket): void {
  if (stream.writableCorked > 0) return;
  stream.cork();
  setImmediate(() => stream.uncork());
}

export class BrowserLink implements Browser {
  readonly #owner: LinkOwner;
  readonly #key = randomUUID();
  readonly #closed = new AbortController();
  #chosen = process.env.WIDGEON_PROFILE || undefined;
  /** The profile that was used last. It counts as a choice only among several. */
  #last: string | undefined;
  #lost: { at: number; browserPid: number } | undefined;
  #open: { label: string; peer: Peer<WorkerRequests>; stream: Socket } | undefined;
  #dialling: Promise<Peer<WorkerRequests> | undefined> | undefined;
  #waiting: Promise<Peer<WorkerRequests>> | undefined;

  constructor(owner: LinkOwner) {
    this.#owner = owner;
  }

  get isConnected(): boolean {
    return this.#open !== undefined;
  }

  async request<Name extends keyof WorkerRequests>(
    method: Name,
    params: ParamsOf<WorkerRequests, Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<WorkerRequests, Name>> {
    // Calls made during a wait share it, so they leave in the order that they came.
    if (!this.#open) this.#waiting ??= this.#waitForBrowser().finally(() => (this.#waiting = undefined));
    if (this.#waiting) await unlessAborted(this.#waiting, signal);
    const answer = (this.#open?.peer ?? (await this.#waitForBrowser())).request(method, params, signal);
    if (this.#open) gatherFollowers(this.#open.stream);
    return answer;
  }

  notify<Name extends keyof WorkerRequests>(method: Name, params: ParamsOf<WorkerRequests, Name>): void {
    const send = (): void => this.#open?.peer.notify(method, params);
    // It waits in the same way as a request, so that the two keep their order.
    if (this.#waiting) unlessAborted(this.#waiting).then(send, () => undefined);
    else send();
  }

  async isAvailable(): Promise<boolean> {
    return (await this.#tryOnce().catch(() => undefined)) !== undefined;
  }

  list(): { label: string; current: boolean }[] {
    return this.#endpoints().map(({ label }) => ({ label, current: label === this.#open?.label }));
  }

  async choose(label: string, signal: AbortSignal): Promise<void> {
    const labels = this.list().map((browser) => browser.label);
    if (!labels.includes(label)) {
      throw argumentError(`No profile "${label}" is connected. Connected: ${labels.join(", ") || "none"}.`);
    }
    await this.#dialling?.catch(() => undefined);
    signal.throwIfAborted();
    this.#chosen = label;
    if (this.#open?.label !== label) this.#hangUp();
    await this.#waitForBrowser();
  }

  close(): void {
    this.#closed.abort(unavailable("closed", "The session has ended."));
    this.#hangUp();
  }

  #hangUp(): void {
    this.#open?.stream.end();
    this.#open = undefined;
  }

  #endpoints(): Endpoint[] {
    return listEndpoints(this.#owner.home, "browsers");
  }

  #isWorkerExpected(): boolean {
    const lost = this.#lost;
    return lost !== undefined && Date.now() - lost.at < WORKER_RETURN_MS && isRunning(lost.browserPid);
  }

  async #waitForBrowser(): Promise<Peer<WorkerRequests>> {
    const deadline = Date.now() + PATIENCE_MS;
    for (; Date.now() < deadline || this.#isWorkerExpected(); await sleep(LOOK_AGAIN_MS)) {
      const peer = await this.#tryOnce();
      if (peer) return peer;
    }
    const wanted = this.#chosen ?? this.#last;
    const others = this.list().map((browser) => browser.label);
    throw unavailable(
      "no_browser",
      wanted && others.length > 0
        ? `The profile ${wanted} is not connected. Open it, or choose with api.use_browser(label): ${others.join(", ")}.`
        : "No browser is connected. Ask the person to open Chrome with the Widgeon extension; `widgeon doctor` finds what is broken.",
    );
  }

  async #tryOnce(): Promise<Peer<WorkerRequests> | undefined> {
    this.#closed.signal.throwIfAborted();
    if (this.#open) return this.#open.peer;
    this.#dialling ??= this.#dial().finally(() => (this.#dialling = undefined));
    return this.#dialling;
  }

  async #dial(): Promise<Peer<WorkerRequests> | undefined> {
    // Work that began in one profile never carries on in another by itself.
    const wanted = this.#chosen ?? this.#last;
    const endpoints = this.#endpoints().filter(({ label }) => wanted === undefined || label === wanted);
    const dialled = await Promise.all(endpoints.map(async (each) => ({ ...each, stream: await dial(each) })));
    const live = dialled.flatMap(({ stream, ...endpoint }) => (stream ? [{ ...endpoint, stream }] : []));
    const [only] = live;
    if (!only) return undefined;
    if (live.length > 1) {
      for (const { stream } of live) stream.destroy();
      const labels = live.map(({ label }) => label).join(", ");
      const advice = "Ask the person which (its panel shows the label), then call api.use_browser(label).";
      throw unavailable("several_browsers", `Several profiles are connected: ${labels}. ${advice}`);
    }

    const lost = unavailable(
      "disconnected",
      "The browser went away during this call. Look at the page before repeating it.",
    );
    const peer = socketPeer<WorkerRequests>(only.stream, this.#owner.answer, lost);
    const timer = setTimeout(() => only.stream.destroy(), GREETING_TIMEOUT_MS);
    try {
      const session = { ...this.#owner.describe(), key: this.#key };
      const state = await peer.request("hello", { protocol: PROTOCOL_VERSION, version: VERSION, session });
      this.#closed.signal.throwIfAborted();
      this.#open = { label: only.label, peer, stream: only.stream };
      this.#last = only.label;
      peer.closed.addEventListener("abort", () => {
        if (this.#open?.peer !== peer) return;
        this.#open = undefined;
        this.#lost = { at: Date.now(), browserPid: only.parent };
        this.#owner.onDisconnected();
      });
      this.#owner.onConnected(state);
      return peer;
    } catch (error) {
      only.stream.destroy();
      if (error === lost) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
