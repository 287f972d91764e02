// A whole chain inside one turn, as a transition needs it. It leaves nothing in the session's own chain.
import { type Report, reportOf } from "../../../shared/verbs/records.ts";
import type { Call } from "../sessions/session.ts";
import type { Upcoming } from "./action.ts";
import { Chain, type ChainOptions, type Job } from "./chain.ts";
import { chainOf } from "./session-chain.ts";

export type ChainStep = Omit<Job, "next"> & Upcoming;

/** Call it inside a turn. A step's failure is in the report, and is not thrown. */
export async function runSteps(
  call: Call,
  steps: readonly ChainStep[],
  options: Pick<ChainOptions, "hfactor">,
): Promise<Report> {
  const { chain: outer, hfactor } = chainOf(call.session);
  const chain = new Chain({ batchMs: outer.options.batchMs, hfactor: outer.options.hfactor ?? options.hfactor });
  for (const [index, step] of steps.entries()) {
    await chain.run(call, { ...step, next: () => steps[index + 1] }, hfactor);
  }
  return reportOf(chain.records);
}
