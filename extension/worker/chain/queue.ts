// One line of turns for each session, so that a read sees what the actions before it did.

import { oneAtATime, type Queue } from "../../../shared/one-at-a-time.ts";
import { perOwner } from "../../../shared/per-owner.ts";
import type { AgentSession, Call } from "../sessions/session.ts";
import type { Upcoming } from "./action.ts";

interface Turn {
  /** Absent for a query. */
  action?: Upcoming;
  isTyping?: boolean;
}

/** The first turn is the one that is running. */
const queueOf = perOwner((_session: AgentSession): { inOrder: Queue; turns: Turn[] } => ({
  inOrder: oneAtATime(),
  turns: [],
}));

/** Runs `work` after everything that the session queued before it, even if its call was aborted meanwhile. */
export function enqueue<Result>(
  session: AgentSession,
  turn: Turn,
  work: () => Promise<Result> | Result,
): Promise<Result> {
  const queue = queueOf(session);
  queue.turns.push(turn);
  return queue.inOrder(async () => {
    try {
      return await work();
    } finally {
      queue.turns.shift();
    }
  });
}

/** Runs `work` after everything that the session queued before it. */
export function inTurn<Result>(call: Call, work: () => Promise<Result> | Result): Promise<Result> {
  return enqueue(call.session, {}, () => {
    call.signal.throwIfAborted();
    return work();
  });
}

/** The action that is queued right behind the running turn. */
export function nextAction(session: AgentSession): Upcoming | undefined {
  return queueOf(session).turns[1]?.action;
}

/** Whether the running turn only types, and another action is queued behind it. */
export function isTypingMidChain(session: AgentSession): boolean {
  return queueOf(session).turns[0]?.isTyping === true && nextAction(session) !== undefined;
}
