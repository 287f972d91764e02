// One line of turns for each session, so that a read sees what the actions before it did.

import { oneAtATime, type Queue } from "../../../shared/one-at-a-time.ts";
import { perOwner } from "../../../shared/per-owner.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import type { AgentSession, Call } from "../sessions/session.ts";

interface Turn {
  kind: "action" | "query";
  target?: Target;
}

const queueOf = perOwner((_session: AgentSession): { inOrder: Queue; waiting: Turn[] } => ({
  inOrder: oneAtATime(),
  waiting: [],
}));

/** Runs `work` after everything that the session queued before it, even if its call was aborted meanwhile. */
export function enqueue<Result>(
  session: AgentSession,
  turn: Turn,
  work: () => Promise<Result> | Result,
): Promise<Result> {
  const queue = queueOf(session);
  queue.waiting.push(turn);
  return queue.inOrder(() => {
    queue.waiting.shift();
    return work();
  });
}

/** Runs `work` after everything that the session queued before it. */
export function inTurn<Result>(call: Call, work: () => Promise<Result> | Result): Promise<Result> {
  return enqueue(call.session, { kind: "query" }, () => {
    call.signal.throwIfAborted();
    return work();
  });
}

export function nextTurn(session: AgentSession): Turn | undefined {
  return queueOf(session).waiting[0];
}
