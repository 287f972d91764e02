// Every call of every door passes here: it is checked, kept in order, run, and redacted.
import { closest } from "fastest-levenshtein";
import { argumentError, fromErrorData, limitError, toErrorData } from "../../shared/protocol/errors.ts";
import { answerWith } from "../../shared/protocol/peer.ts";
import { parseArguments } from "../../shared/verbs/arguments.ts";
import { type VerbEntry, verbTable } from "../../shared/verbs/index.ts";
import { recordSchema, reportSchema } from "../../shared/verbs/records.ts";
import { ChainWatch } from "./chain-watch.ts";
import { hostHandlers } from "./handlers.ts";
import { admitSecrets, redact } from "./secrets/hooks.ts";
import type { Browser, HostCall } from "./types.ts";

/** Far above any real chain, and low enough that a runaway loop cannot fill the worker's memory. */
const MAX_PENDING_CALLS = 20_000;

type Input = Record<string, unknown>;

function unknownVerb(name: string): Error {
  return argumentError(`There is no api.${name}. The nearest is api.${nearestVerb(name)}; man() lists them all.`);
}

function nearestVerb(name: string): string {
  const snakeCase = name.slice(0, 60).replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return closest(snakeCase, [...verbTable.keys()]);
}

async function runInHost(verb: VerbEntry, input: Input, call: HostCall): Promise<unknown> {
  const handlers = await hostHandlers[verb.family]();
  call.signal.throwIfAborted();
  return answerWith<Record<never, never>, HostCall>(handlers)(verb.name, input, call);
}

export class Dispatcher {
  readonly chain: ChainWatch;
  /** Resolves when the next browser call may be sent. */
  #line: Promise<unknown> = Promise.resolve();
  #pending = 0;

  constructor(browser: Browser) {
    this.chain = new ChainWatch(() => browser.request("call", { verb: "drain", input: {} }));
  }

  async dispatch(name: string, args: unknown[], call: HostCall): Promise<unknown> {
    this.#pending++;
    try {
      if (this.#pending > MAX_PENDING_CALLS) {
        throw limitError(`At most ${MAX_PENDING_CALLS} calls may be pending. Await some before making more.`);
      }
      return redact(call.session, await this.#route(name, args, call), "agent");
    } catch (error) {
      throw fromErrorData(redact(call.session, toErrorData(error), "agent"));
    } finally {
      this.#pending--;
    }
  }

  #route(name: string, args: unknown[], call: HostCall): Promise<unknown> {
    const verb = verbTable.get(name);
    if (!verb || verb.runs === "local") throw unknownVerb(name);
    if (verb.runs === "host") return this.#run(verb, args, call);

    const started = this.#line.then(() => ({ result: this.#runInChain(verb, args, call) }));
    this.#line = started.then(({ result }) => (verb.runs === "both" ? result.catch(() => undefined) : undefined));
    return started.then(({ result }) => result);
  }

  #runInChain(verb: VerbEntry, args: unknown[], call: HostCall): Promise<unknown> {
    if (verb.name === "drain") {
      return this.chain.drain(async () => reportSchema.parse(await this.#run(verb, args, call)));
    }
    this.chain.catchUp();
    if (verb.name === "chain") this.chain.open();
    if (verb.kind !== "action") return this.#run(verb, args, call);
    return this.chain.action(verb.name, async () => recordSchema.parse(await this.#run(verb, args, call)));
  }

  async #run(verb: VerbEntry, args: unknown[], call: HostCall): Promise<unknown> {
    const { browser } = call.session;
    let sent: Promise<unknown>;
    try {
      call.signal.throwIfAborted();
      const input = parseArguments(verb.name, verb, args);
      admitSecrets(verb, input, call);
      if (verb.runs !== "worker") return await runInHost(verb, input, call);
      sent = browser.request("call", { verb: verb.name, input }, call.signal);
    } catch (error) {
      // The worker never saw this action, yet what was queued after it must not run.
      // It is a request so that, like those, it waits for a link that is being made.
      const refusal = { verb: verb.name, error: toErrorData(error) };
      if (verb.kind === "action") browser.request("action_refused", refusal).catch(() => undefined);
      throw error;
    }
    return sent;
  }
}
