// Where a session's acting verbs enter the worker. An action takes its place in the queue at once.
import type { ActingWorkerRequests } from "../../../shared/protocol/acting.ts";
import { fromErrorData } from "../../../shared/protocol/errors.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import { type ActionName, type actingVerbs, actionVerbs } from "../../../shared/verbs/acting.ts";
import { parseInput } from "../../../shared/verbs/arguments.ts";
import { type ActionRecord, type Report, reportOf } from "../../../shared/verbs/records.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { Chain, type Job } from "../chain/chain.ts";
import { enqueue, nextAction } from "../chain/queue.ts";
import { chainOf } from "../chain/session-chain.ts";
import type { Call, WorkerHandlers } from "../sessions/session.ts";
import { performByName } from "./performers.ts";

function queued(verb: ActionName): (input: Job["input"] & { target?: Target }, call: Call) => Promise<ActionRecord> {
  return async (input, call) => {
    const job: Job = {
      verb,
      input,
      perform: (action) => performByName(verb, input, action),
      next: () => nextAction(call.session),
    };
    const turn = { action: { target: input.target }, isTyping: verb === "type_text" || verb === "clear_and_type" };
    const { record, mistake } = await enqueue(call.session, turn, () => {
      const { chain, hfactor } = chainOf(call.session);
      return chain.run(call, job, hfactor);
    });
    if (mistake) throw mistake;
    return record;
  };
}

export const actingHandlers: WorkerHandlers<typeof actingVerbs> = {
  click: queued("click"),
  double_click: queued("double_click"),
  hover: queued("hover"),
  focus: queued("focus"),
  scroll_to: queued("scroll_to"),
  scroll: queued("scroll"),
  type_text: queued("type_text"),
  clear_and_type: queued("clear_and_type"),
  select: queued("select"),
  check: queued("check"),
  expand: queued("expand"),
  press: queued("press"),
  drag: queued("drag"),
  navigate: queued("navigate"),
  back: queued("back"),
  reload: queued("reload"),
  dialog: queued("dialog"),
  wait_for: queued("wait_for"),
  wait_stable: queued("wait_stable"),
  wait_for_element: queued("wait_for_element"),
  dom_click: queued("dom_click"),
  dom_fill: queued("dom_fill"),

  drain(_input, { session }): Report {
    const state = chainOf(session);
    const report = reportOf(state.chain.records);
    state.chain = new Chain();
    return report;
  },
  chain({ on_error, batch_ms, hfactor }, { session }): null {
    const { chain } = chainOf(session);
    const { options } = chain;
    chain.options = {
      onError: on_error ?? options.onError,
      batchMs: batch_ms ?? options.batchMs,
      hfactor: hfactor ?? options.hfactor,
    };
    return null;
  },
  set_hfactor({ hfactor }, { session }): null {
    chainOf(session).hfactor = hfactor;
    return null;
  },
};

export const actingRequests: Handlers<ActingWorkerRequests, Call> = {
  action_refused: ({ verb, error }, call) =>
    enqueue(call.session, {}, () => chainOf(call.session).chain.refuse(call, verb, fromErrorData(error))),
  transfer: ({ verb, input }, call) =>
    queued(verb)(parseInput(verb, actionVerbs[verb], input), { ...call, gate: "transfer" }),
};
