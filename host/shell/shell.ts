// The session's side of the shell. Code runs in QuickJS on another thread, so a watchdog can always end it.
import os from "node:os";
import { messageOf, toErrorData } from "../../shared/protocol/errors.ts";
import { verbOutlines } from "../../shared/verbs/index.ts";
import {
  BUSY_SINCE,
  ENDLESS,
  type FromThread,
  INTERRUPT,
  MAX_BUSY_SECONDS,
  type Outcome,
  type Reply,
  type ToThread,
  type WireReply,
} from "./messages.ts";
import { type Thread, takeThread } from "./start-thread.ts";

const WATCH_EVERY_MS = 250;
/** How long the thread has to heed an interrupt, which QuickJS misses inside native scans. */
const GRACE_MS = 2000;
const RESTARTED = "The shell restarted, so its variables are gone. Tabs, grants and secret handles remain.";

export interface ShellListener {
  call(verb: string, args: unknown[]): Promise<Reply>;
  print(text: string): void;
}

export class Shell {
  readonly #home: string;
  #thread: Thread | undefined;

  constructor(home: string) {
    this.#home = home;
  }

  warmUp(): Thread {
    if (this.#thread) return this.#thread;
    const thread = takeThread();
    const setup = { verbs: verbOutlines, home: os.homedir(), widgeonHome: this.#home };
    thread.worker.on("error", () => this.#discard(thread)).postMessage({ type: "set up", setup } satisfies ToThread);
    this.#thread = thread;
    return thread;
  }

  /** Resolves when the code and all its calls have ended, or soon after `signal`. It never rejects. */
  run(code: string, signal: AbortSignal, listener: ShellListener): Promise<Outcome> {
    const thread = this.warmUp();
    const { worker, flags } = thread;
    const post = (message: ToThread): void => worker.postMessage(message);
    Atomics.store(flags, INTERRUPT, 0n);
    // First, so that the thread wakes while the rest is set up.
    post({ type: "run", code });

    return new Promise((resolve) => {
      let interruptedAt: number | undefined;
      let isOver = false;
      const finish = (outcome: Outcome, isBroken = false): void => {
        isOver = true;
        clearInterval(watchdog);
        signal.removeEventListener("abort", interrupt);
        worker.off("message", onMessage).off("error", onError);
        if (isBroken) this.#discard(thread);
        resolve(isBroken ? { ...outcome, errors: [...outcome.errors, RESTARTED] } : outcome);
      };
      const breakOff = (reason: string): void => finish({ errors: [reason], images: [] }, true);
      const onError = (error: Error): void => breakOff(`The shell failed: ${error.message}`);
      const interrupt = (): void => {
        interruptedAt = Date.now();
        Atomics.store(flags, INTERRUPT, 1n);
        post({ type: "abandon", reason: messageOf(signal.reason) });
      };
      const reply = (id: number, wire: WireReply): void => {
        if (!isOver) post({ type: "reply", id, json: JSON.stringify(wire) });
      };
      const onMessage = (message: FromThread): void => {
        if (message.type === "print") listener.print(message.text);
        else if (message.type === "done") finish(message.outcome, message.isBroken);
        else {
          listener
            .call(message.verb, JSON.parse(message.json))
            .then((answer) => reply(message.id, answer))
            .catch((error: unknown) => reply(message.id, { error: toErrorData(error) }));
        }
      };
      const watchdog = setInterval(() => {
        const since = Number(Atomics.load(flags, BUSY_SINCE));
        if (since === 0) return;
        if (interruptedAt !== undefined && Date.now() - interruptedAt > GRACE_MS) breakOff(messageOf(signal.reason));
        else if (Date.now() - since > MAX_BUSY_SECONDS * 1000 + GRACE_MS) {
          breakOff(ENDLESS);
        }
      }, WATCH_EVERY_MS);

      worker.on("message", onMessage).on("error", onError);
      signal.addEventListener("abort", interrupt);
    });
  }

  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.worker.terminate();
  }

  #discard(thread: Thread): void {
    if (this.#thread === thread) this.#thread = undefined;
    void thread.worker.terminate();
  }
}
