// The chain runs in the worker. The host keeps its records too, so that it can still give a truthful report,
// and still skip the rest, when the browser goes away in the middle.
import { codeOf, messageOf } from "../../shared/protocol/errors.ts";
import { type ActionRecord, type Report, reportOf } from "../../shared/verbs/records.ts";

interface Chain {
  records: Promise<ActionRecord>[];
  isBroken: boolean;
  /** How many of the actions have succeeded so far. */
  successes: number;
}

const UNKNOWN =
  "The browser went away before it answered, so this may or may not have happened. Look before repeating it.";
const SKIPPED =
  "Skipped, because the browser went away earlier in this chain. drain() or the end of the exec clears this.";

function failed(verb: string, outcome: ActionRecord["outcome"], message: string): ActionRecord {
  return { verb, ok: false, outcome, ms: 0, message };
}

export class ChainWatch {
  readonly #resetWorker: () => Promise<unknown>;
  #chain: Chain | undefined;
  /** The worker has yet to be told of the last drain. */
  #isWorkerBehind = false;

  constructor(resetWorker: () => Promise<unknown>) {
    this.#resetWorker = resetWorker;
  }

  get isOpen(): boolean {
    return this.#chain !== undefined;
  }

  /** Marks that the worker holds something that the next drain must clear. */
  open(): Chain {
    this.#chain ??= { records: [], isBroken: false, successes: 0 };
    return this.#chain;
  }

  browserLost(): void {
    if (this.#chain) this.#chain.isBroken = true;
  }

  action(verb: string, send: () => Promise<ActionRecord>): Promise<ActionRecord> {
    const chain = this.open();
    const record = chain.isBroken
      ? Promise.resolve(failed(verb, "skipped", SKIPPED))
      : send().catch((error: unknown) => {
          if (codeOf(error) !== "disconnected") throw error;
          return failed(verb, "unknown", UNKNOWN);
        });
    chain.records.push(
      record.then(
        (done) => {
          if (done.ok) chain.successes++;
          return done;
        },
        (error: unknown) => failed(verb, codeOf(error) === "denied" ? "denied" : "rejected", messageOf(error)),
      ),
    );
    return record;
  }

  async drain(send: () => Promise<Report>): Promise<Report> {
    const chain = this.#chain;
    this.#chain = undefined;
    if (!chain) return reportOf([]);
    if (!chain.isBroken && chain.successes === chain.records.length) {
      // The worker has nothing to add, so the agent has its answer first.
      this.#isWorkerBehind = true;
      setImmediate(() => this.catchUp());
      return reportOf(await Promise.all(chain.records));
    }
    const report = chain.isBroken ? undefined : await send().catch(() => undefined);
    this.#isWorkerBehind ||= !report;
    return report ?? reportOf(await Promise.all(chain.records));
  }

  /** Must come before any other call, which would otherwise join the chain that has ended. */
  catchUp(): void {
    if (!this.#isWorkerBehind) return;
    this.#isWorkerBehind = false;
    this.#resetWorker().catch(() => (this.#isWorkerBehind = true));
  }
}
