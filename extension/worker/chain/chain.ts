// A chain: actions that run in order on one budget, where a failure skips the rest.
import { codeOf, messageOf } from "../../../shared/protocol/errors.ts";
import type { Hfactor } from "../../../shared/verbs/acting.ts";
import type { ActionRecord } from "../../../shared/verbs/records.ts";
import { personsHfactor } from "../consent/settings.ts";
import type { Call } from "../sessions/session.ts";
import { currentTab, type OwnedTab } from "../tabs/owned-tabs.ts";
import { Action, Failure, type Upcoming } from "./action.ts";
import { actionFinished, actionStarted } from "./events.ts";
import { supervise } from "./supervise.ts";

const TIMEOUT_MS = 10_000;
const BATCH_MS = 30_000;

export interface ChainOptions {
  onError?: "stop" | "continue";
  batchMs?: number;
  hfactor?: Hfactor;
}

export interface Job {
  verb: string;
  input: Record<string, unknown> & { timeout_ms?: number; hfactor?: Hfactor };
  /** Returns once the action has proved itself, and throws a `Failure` otherwise. */
  perform(action: Action): Promise<void>;
  /** The action that follows at once. If none does, the chain settles. */
  next(): Upcoming | undefined;
}

/** The record, and the error behind it when that was the caller's mistake and no outcome on a page. */
export interface Ending {
  record: ActionRecord;
  mistake?: unknown;
}

const MISTAKES = new Set(["no_tab", "invalid_argument", "limit", "unknown_secret", "ENOENT"]);

function verdictOn(
  error: unknown,
  call: Call,
  action?: Action,
): Pick<ActionRecord, "outcome" | "message" | "candidates"> {
  if (error instanceof Failure) return { outcome: error.outcome, message: error.message, candidates: error.candidates };
  const message = messageOf(error);
  if (action?.input === "sent") {
    return { outcome: "unknown", message: `${message} Input had been sent, so look at the page before repeating it.` };
  }
  if (call.signal.aborted) return { outcome: "skipped", message: messageOf(call.signal.reason) };
  const code = codeOf(error);
  if (code === "dialog_open") return { outcome: code, message };
  if (code === "denied" || code === "cannot_attach") return { outcome: "denied", message };
  if (code === "no_tab") return { outcome: "not_found", message };
  return { outcome: action?.signal.aborted ? "timeout" : "rejected", message };
}

export class Chain {
  readonly records: ActionRecord[] = [];
  options: ChainOptions;
  #spentMs = 0;
  #stoppedBy: string | undefined;

  constructor(options: ChainOptions = {}) {
    this.options = options;
  }

  /** `usualPace` applies when neither the action nor the chain names one. */
  async run(call: Call, job: Job, usualPace: Hfactor): Promise<Ending> {
    const { verb, input } = job;
    const skip = call.signal.aborted ? messageOf(call.signal.reason) : this.#stoppedBy;
    if (skip) return this.#end(call, job, undefined, { verb, ok: false, outcome: "skipped", ms: 0, message: skip });

    let action: Action | undefined;
    try {
      const pace = personsHfactor() ?? input.hfactor ?? this.options.hfactor ?? usualPace;
      const hfactor = pace === "instant" ? Number.POSITIVE_INFINITY : pace;
      action = new Action(call, currentTab(call.session), { timeoutMs: this.#timeFor(job), hfactor });
      if (pace === "instant") action.next = job.next;
      actionStarted.emit({ call, tab: action.tab, verb, input });
      await supervise(action, job);
      const ms = Math.round(action.elapsedMs);
      return this.#end(call, job, action.tab, { verb, ok: true, outcome: "ok", ms, ...action.facts });
    } catch (error) {
      const ms = Math.round(action?.elapsedMs ?? 0);
      const record = { verb, ok: false, ms, ...action?.facts, ...verdictOn(error, call, action) };
      const isMistake = MISTAKES.has(codeOf(error) ?? "") && !action?.signal.aborted && record.outcome !== "unknown";
      return { ...this.#end(call, job, action?.tab, record), mistake: isMistake ? error : undefined };
    } finally {
      action?.end();
      // An action that names its own time brings that time with it, unless the chain's was named too.
      const isCharged = input.timeout_ms === undefined || this.options.batchMs !== undefined;
      if (action && isCharged) this.#spentMs += Math.max(0, action.elapsedMs - action.freeMs);
    }
  }

  /** Takes in an action that failed before it could run. */
  refuse(call: Call, verb: string, error: unknown): void {
    this.#end(call, { verb, input: {} }, undefined, { verb, ok: false, ms: 0, ...verdictOn(error, call) });
  }

  #timeFor({ input }: Job): number {
    const { batchMs = BATCH_MS } = this.options;
    if (input.timeout_ms !== undefined && this.options.batchMs === undefined) return input.timeout_ms;
    const left = batchMs - this.#spentMs;
    if (left > 0) return Math.min(input.timeout_ms ?? TIMEOUT_MS, left);
    const message = `The chain has used its ${batchMs} ms. Drain more often, or start it with api.chain({batch_ms}).`;
    throw new Failure({ outcome: "timeout", message });
  }

  #end(
    call: Call,
    { verb, input }: Pick<Job, "verb" | "input">,
    tab: OwnedTab | undefined,
    record: ActionRecord,
  ): Ending {
    this.records.push(record);
    if (!record.ok && this.options.onError !== "continue") {
      this.#stoppedBy ??= `Skipped because action ${this.records.length} (${verb}) was ${record.outcome}. api.drain() clears the stop.`;
    }
    actionFinished.emit({ call, tab, verb, input, record });
    return { record };
  }
}
