// One `exec`: run the code, drain what it queued, and say everything that went wrong, whatever the code printed.
import { setMaxListeners } from "node:events";
import { argumentError, limitError, permissionError } from "../../shared/protocol/errors.ts";
import { verbTable } from "../../shared/verbs/index.ts";
import { type Report, reportSchema, showEvents } from "../../shared/verbs/records.ts";
import { Display } from "../shell/display.ts";
import type { Reply } from "../shell/messages.ts";
import { Shell } from "../shell/shell.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { redact } from "./secrets/hooks.ts";
import type { ExecOptions, ExecResult, HostCall, Session } from "./types.ts";

const MAX_CODE_CHARACTERS = 4 * 1024 * 1024;
const MAX_EXEC_MINUTES = 60;

export class Execs {
  readonly #session: Session;
  readonly #shell: Shell;
  readonly #dispatcher: Dispatcher;
  readonly #display = new Display();

  constructor(session: Session, shell: Shell, dispatcher: Dispatcher) {
    this.#session = session;
    this.#shell = shell;
    this.#dispatcher = dispatcher;
  }

  async run(code: string, stop: AbortSignal, options: ExecOptions): Promise<ExecResult> {
    if (!options.guest) return this.#run(code, stop, options);
    const shell = new Shell(this.#session.home);
    return new Execs(this.#session, shell, this.#dispatcher).#run(code, stop, options).finally(() => shell.close());
  }

  async #run(code: string, stop: AbortSignal, { onPrint, guest }: ExecOptions): Promise<ExecResult> {
    if (code.length > MAX_CODE_CHARACTERS) throw limitError("An exec takes at most 4 MiB of code. Send it in parts.");
    const session = this.#session;
    const notices = new Set<string>();
    const reports: Report[] = [];
    const printed: string[] = [];
    const calls = new Set<Promise<unknown>>();

    const over = new AbortController();
    const { signal } = over;
    // `stop` is this turn's own, and `AbortSignal.any` is slow.
    stop.addEventListener("abort", () => over.abort(stop.reason));
    setMaxListeners(0, signal);
    const tooLong = (): void =>
      over.abort(limitError(`An exec may run for ${MAX_EXEC_MINUTES} minutes. Split the work.`));
    const timer = setTimeout(tooLong, MAX_EXEC_MINUTES * 60_000);
    const call: HostCall = { session, signal, notice: (text) => notices.add(text) };
    const drain = async (args: unknown[], drainCall: HostCall): Promise<unknown> => {
      const report = await this.#dispatcher.dispatch("drain", args, drainCall);
      reports.push(reportSchema.parse(report));
      return report;
    };

    const outcome = await this.#shell.run(code, signal, {
      print: (text) => {
        printed.push(text);
        onPrint?.(redact(session, text, "agent"));
      },
      call: (verb, args) => {
        if (guest && !isOpenToGuests(verb))
          return Promise.reject(permissionError(`Code run in another session gets its tabs only, not api.${verb}.`));
        const reply = this.#answer(verb, args, () =>
          verb === "drain" ? drain(args, call) : this.#dispatcher.dispatch(verb, args, call),
        );
        const settled = (): boolean => calls.delete(reply);
        calls.add(reply);
        reply.then(settled, settled);
        return reply;
      },
    });
    clearTimeout(timer);

    // Calls are left only when the code was cut short. What has not started is dropped; the rest reports back.
    if (calls.size > 0) over.abort(limitError("The exec was cut short."));
    await Promise.allSettled(calls);
    // Every call has had its wait for a browser, so the drain does not wait again.
    if (!session.browser.isConnected) this.#dispatcher.chain.browserLost();
    const drainedByCode = reports.length;
    if (this.#dispatcher.chain.isOpen) await drain([], { ...call, signal: stop });

    const body = redact(session, [...printed, outcome.shown].filter((text) => text !== undefined).join("\n"), "agent");
    // The code saw the reports that it drained itself, so those are repeated only when something failed.
    const events = reports
      .filter((report, index) => index >= drainedByCode || hasFailed(report))
      .flatMap((report) => unseenEvents(report, body, outcome.errors));
    const problems = [...events, ...notices, ...outcome.errors].map((text) => redact(session, text, "agent"));
    const unseen = problems.filter((text) => !body.includes(text));
    return {
      ok: outcome.errors.length === 0 && !reports.some(hasFailed),
      text: this.#display.fit(body, unseen.join("\n")),
      whole: { output: body, problems: unseen.join("\n") },
      images: outcome.images,
      value: outcome.valueJson === undefined ? undefined : redact(session, JSON.parse(outcome.valueJson), "agent"),
    };
  }

  /** `man` and `more` belong to the shell alone; anything else is a verb. */
  async #answer(verb: string, args: unknown[], dispatch: () => Promise<unknown>): Promise<Reply> {
    if (verb === "more") return { output: this.#display.next() };
    if (verb === "man") {
      const topic = args[0] ?? undefined;
      if (topic !== undefined && typeof topic !== "string")
        throw argumentError('man takes a topic, as in man("click").');
      return { output: await (await import("../manual/lookup.ts")).lookUpManual(topic) };
    }
    const output = await dispatch();
    return { output, shown: verbTable.get(verb)?.show?.(output) };
  }
}

function isOpenToGuests(name: string): boolean {
  const verb = verbTable.get(name);
  return !verb || !(["files", "xylon", "agents"].includes(verb.family) || ["reveal", "use_browser"].includes(name));
}

function hasFailed(report: Report): boolean {
  return report.ok < report.actions.length;
}

/** What the chain caused and where it failed, less what the code has already printed or thrown. */
function unseenEvents(report: Report, printed: string, errors: string[]): string[] {
  const isPrinted = (line: string): boolean => printed.includes(line.replace(/^\d+\. (\w+: )?/, ""));
  const thrown = new Set(errors.map((error) => error.replace(/^\w+: /, "")));
  const isThrown = (line: string): boolean => thrown.has(line.replace(/^\d+\. \w+: \w+\. /, ""));
  const lines = showEvents(report).filter((line) => !isPrinted(line) && !isThrown(line));
  return report.skipped > 0 ? [...lines, `${report.skipped} skipped`] : lines;
}
