// One agent's session: its shell, its link to a browser, and its turns. It works with Chrome closed.
import { EventEmitter, setMaxListeners } from "node:events";
import { realpathSync } from "node:fs";
import { oneAtATime } from "../../shared/one-at-a-time.ts";
import { cancelledError, messageOf, stoppedError } from "../../shared/protocol/errors.ts";
import { answerWith } from "../../shared/protocol/peer.ts";
import type { SessionRequests } from "../../shared/protocol/requests.ts";
import { announceSession } from "../agents/presence.ts";
import { privateFolder, widgeonHome } from "../local/home.ts";
import { isBroadFolder } from "../local/paths.ts";
import { Shell } from "../shell/shell.ts";
import { startRecording } from "../xylon/recording.ts";
import { BrowserLink } from "./browser-link.ts";
import { consentFromWorker } from "./consent/from-worker.ts";
import { Dispatcher } from "./dispatcher.ts";
import { Execs } from "./execs.ts";
import { secretsFromWorker } from "./secrets/from-worker.ts";
import { redact } from "./secrets/hooks.ts";
import { transfersFromWorker } from "./transfers-from-worker.ts";
import type { ExecOptions, ExecResult, Session, SessionEvents } from "./types.ts";

/** A transcript keeps this much of a direct call's arguments and of its result. */
const RECORDED_CHARACTERS = 8000;

export interface SessionOptions {
  client: string;
  cwd?: string;
  home?: string;
  /** Where a direct `call` sends what `exec` would add to its output. */
  onNotice?(text: string): void;
}

class LiveSession implements Session {
  readonly home: string;
  readonly client: string;
  readonly root: string | undefined;
  readonly browser: BrowserLink;
  readonly events = new EventEmitter<SessionEvents>();
  cwd: string;
  turn = 0;
  recording = { name: "" };
  readonly #options: SessionOptions;
  readonly #dispatcher: Dispatcher;
  readonly #shell: Shell;
  readonly #execs: Execs;
  readonly #cleanups: (() => void | Promise<void>)[] = [];
  readonly #running = new Map<AbortController, Promise<unknown>>();
  readonly #inOrder = oneAtATime();
  #isStopped = false;
  #closing: { reason: Error; done: Promise<void> } | undefined;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.home = privateFolder(options.home ?? widgeonHome());
    this.client = options.client;
    this.cwd = realpathSync.native(options.cwd ?? process.cwd());
    this.root = isBroadFolder(this.cwd) ? undefined : this.cwd;
    const fromWorker = answerWith<SessionRequests, Session>({
      ...consentFromWorker,
      ...transfersFromWorker,
      ...secretsFromWorker,
      stopped: ({ stopped }) => this.#setStopped(stopped),
    });
    this.browser = new BrowserLink({
      home: this.home,
      describe: () => ({ client: this.client, name: this.recording.name, folder: this.cwd }),
      answer: (method, params) => fromWorker(method, params, this),
      onConnected: ({ stopped }) => {
        this.#setStopped(stopped);
        this.events.emit("connected");
      },
      onDisconnected: () => this.#dispatcher.chain.browserLost(),
    });
    this.#dispatcher = new Dispatcher(this.browser);
    this.#shell = new Shell(this.home);
    this.#execs = new Execs(this, this.#shell, this.#dispatcher);
  }

  get isMidTurn(): boolean {
    return this.#running.size > 0;
  }

  /** V8's flags are changed in `onStarted`: any sooner, and it would refuse the cached code that a thread starts from. */
  warmUp(onStarted?: () => void): void {
    this.#shell.warmUp().worker.once("online", () => onStarted?.());
  }

  exec(code: string, signal?: AbortSignal, options: ExecOptions = {}): Promise<ExecResult> {
    // The shell has one set of variables and one chain, so execs take turns.
    return this.#inOrder(() =>
      this.#asTurn(
        code,
        signal,
        (stop) => this.#execs.run(code, stop, options),
        ({ ok, text }) => ({ ok, output: text }),
      ),
    ).catch(
      (error: unknown): ExecResult => ({
        ok: false,
        text: messageOf(error),
        whole: { output: "", problems: messageOf(error) },
        images: [],
        value: undefined,
      }),
    );
  }

  call(verb: string, args: unknown[], signal?: AbortSignal): Promise<unknown> {
    // Cutting comes after redaction, which could not recognise half of a secret.
    const brief = (value: unknown): string =>
      (JSON.stringify(redact(this, value, "log")) ?? "").slice(0, RECORDED_CHARACTERS);
    const notice = (text: string): void => this.#options.onNotice?.(redact(this, text, "agent"));
    return this.#asTurn(
      `api.${verb}(${args.map(brief).join(", ")})`,
      signal,
      (stop) => this.#dispatcher.dispatch(verb, args, { session: this, signal: stop, notice }),
      (output) => ({ ok: true, output: brief(output) }),
    );
  }

  onClose(cleanup: () => void | Promise<void>): void {
    this.#cleanups.push(cleanup);
  }

  close(reason: Error = cancelledError("The session has ended.")): Promise<void> {
    this.#closing ??= { reason, done: this.#close(reason) };
    return this.#closing.done;
  }

  async #close(reason: Error): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort(reason);
    this.browser.close();
    await Promise.allSettled(this.#running.values());
    await this.#shell.close();
    const failures: unknown[] = [];
    for (const cleanup of this.#cleanups.toReversed()) {
      await Promise.resolve()
        .then(cleanup)
        .catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  #setStopped(isStopped: boolean): void {
    this.#isStopped = isStopped;
    if (!isStopped) return;
    for (const controller of this.#running.keys()) controller.abort(stoppedError());
    this.events.emit("stopped");
  }

  async #asTurn<Result>(
    code: string,
    signal: AbortSignal | undefined,
    work: (stop: AbortSignal) => Promise<Result>,
    describe: (result: Result) => { ok: boolean; output: string },
  ): Promise<Result> {
    if (this.#closing) throw this.#closing.reason;
    if (signal?.aborted) throw cancelledError();
    // Joining a browser that is there puts the session in the panel, with its Stop, before it needs a tab.
    const joined = this.browser.isAvailable();
    if (this.#isStopped) await joined;
    if (this.#isStopped) throw stoppedError();

    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const cancel = (): void => controller.abort(cancelledError());
    signal?.addEventListener("abort", cancel);
    const turn = ++this.turn;
    const end = ({ ok, output }: { ok: boolean; output: string }): void => {
      this.events.emit("turn_end", { turn, ok, output: redact(this, output, "log") });
    };
    try {
      // The work has no effect before its first await, and the shell's thread can compile while the start is recorded.
      const result = work(controller.signal);
      this.events.emit("turn_start", { turn, code: redact(this, code, "log") });
      this.#running.set(
        controller,
        result.then(
          (value) => end(describe(value)),
          (error) => end({ ok: false, output: messageOf(error) }),
        ),
      );
      await this.#running.get(controller);
      return await result;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#running.delete(controller);
    }
  }
}

export async function openSession(options: SessionOptions): Promise<Session & Pick<LiveSession, "warmUp">> {
  const session = new LiveSession(options);
  session.recording = startRecording(session);
  announceSession(session);
  return session;
}
