// One action while it runs: its tab, its clock, its pace, and what its record will say.
import type { ActionRecord, Candidate, Outcome } from "../../../shared/verbs/records.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { stopwatch } from "../consent/clock.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { Effects } from "./effects.ts";

/** How long past its time an action may go on before its page counts as hung. */
const GRACE_MS = 2000;
const OVER = new Error("The action is over.");

/** Ends an action with a page outcome. It becomes the record, and never reaches the agent as an error. */
export class Failure extends Error {
  readonly outcome: Outcome;
  readonly candidates: Candidate[] | undefined;

  constructor({ outcome, message, candidates }: { outcome: Outcome; message: string; candidates?: Candidate[] }) {
    super(message);
    this.outcome = outcome;
    this.candidates = candidates?.length
      ? candidates.map(({ uid, path, text, score }) => ({ uid, path, text, score }))
      : undefined;
  }
}

export function fail(outcome: Outcome, message: string): never {
  throw new Failure({ outcome, message });
}

export interface Upcoming {
  target?: Target;
}

export class Action {
  /** Its signal is also aborted when the tab closes, the page hangs or the action ends. */
  readonly call: Call;
  readonly tab: OwnedTab;
  /** Divides every human delay. Infinity is "instant". */
  readonly hfactor: number;
  readonly facts: Omit<ActionRecord, "verb" | "ok" | "outcome" | "ms"> = {};
  /** `sent` makes any interruption `unknown`. After `proved`, none can take the success back. */
  input: "none" | "sent" | "proved" = "none";
  /** It asks the browser itself for a page, and is not judged by a page's guard. */
  startsLoads = false;
  /** The action after this one, where preparing for it early would help. */
  next: () => Upcoming | undefined = () => undefined;
  readonly effects: Effects;
  readonly #proved = Promise.withResolvers<void>();
  /** Time for typing, pacing and transfers, which the chain's budget does not pay for. */
  freeMs = 0;
  #extraMs = 0;
  readonly #timeoutMs: number;
  readonly #elapsed: () => number;
  readonly #over = new AbortController();
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(call: Call, tab: OwnedTab, { timeoutMs, hfactor }: { timeoutMs: number; hfactor: number }) {
    this.call = { ...call, signal: AbortSignal.any([call.signal, tab.released, this.#over.signal]) };
    this.tab = tab;
    this.hfactor = hfactor;
    this.#timeoutMs = timeoutMs;
    this.#elapsed = stopwatch(call.session);
    this.effects = new Effects(this);
    this.#watch();
  }

  get signal(): AbortSignal {
    return this.call.signal;
  }

  get proved(): Promise<void> {
    return this.#proved.promise;
  }

  prove(): void {
    this.input = "proved";
    this.#proved.resolve();
  }

  get elapsedMs(): number {
    return this.#elapsed();
  }

  get remainingMs(): number {
    return Math.max(0, this.#timeoutMs + this.#extraMs - this.elapsedMs);
  }

  /** Makes sure of at least `ms` more, for work that must not be cut short once input has gone. */
  allow(ms: number): void {
    this.#extraMs += Math.max(0, ms - (this.#timeoutMs + this.#extraMs - this.elapsedMs));
  }

  /** Adds time that is the work's own, to this action and to its chain. */
  extend(ms: number): void {
    this.#extraMs += ms;
    this.freeMs += ms;
  }

  note(text: string): void {
    if (!this.facts.note?.includes(text)) this.facts.note = this.facts.note ? `${this.facts.note}; ${text}` : text;
  }

  end(reason: Error = OVER): void {
    clearTimeout(this.#watchdog);
    this.#over.abort(reason);
  }

  #watch(): void {
    const left = this.#timeoutMs + this.#extraMs + GRACE_MS - this.elapsedMs;
    if (left > 0) this.#watchdog = setTimeout(() => this.#watch(), Math.max(left, 50));
    else this.end(new Error("The page stopped answering."));
  }
}
