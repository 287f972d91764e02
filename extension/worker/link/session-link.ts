// One session's conversation with the worker, from its greeting to its end.
import { isJSONRPCResponse } from "json-rpc-2.0";
import { cancelledError, WidgeonError } from "../../../shared/protocol/errors.ts";
import { answerWith, Peer } from "../../../shared/protocol/peer.ts";
import type { SessionRequests, WorkerRequests } from "../../../shared/protocol/requests.ts";
import { requireSameProtocol } from "../../../shared/protocol/version.ts";
import { isTypingMidChain } from "../chain/queue.ts";
import { attachSession, endSession, suspendSession } from "../sessions/registry.ts";
import type { AgentSession } from "../sessions/session.ts";
import { dispatch } from "./dispatch.ts";
import { greeting } from "./identity.ts";
import { Outbox } from "./outbox.ts";

export class SessionLink {
  readonly peer: Peer<SessionRequests>;
  #session: AgentSession | undefined;

  constructor(write: (lines: string) => void) {
    const greet = answerWith<Pick<WorkerRequests, "hello">>({
      hello: async ({ session, ...host }) => {
        requireSameProtocol(host, greeting());
        if (session && !this.#session) {
          this.#session = await attachSession(session, this.peer);
          if (this.peer.closed.aborted) endSession(this.#session);
        }
        return { ...greeting(), stopped: this.#session?.halted.aborted ?? false };
      },
    });
    const outbox = new Outbox(write);
    const send = (message: unknown): void => {
      // Nothing is held past the start of a press, so the session knows how far a chain got if the browser goes away.
      const isTyping = this.#session !== undefined && isTypingMidChain(this.#session);
      outbox.send(message, { mayWait: isTyping && isJSONRPCResponse(message) });
    };
    this.peer = new Peer(send, (method, params, signal) => {
      if (method === "hello") return greet(method, params, signal);
      if (!this.#session) throw new WidgeonError("ProtocolError", "no_hello", "A link starts with `hello`.");
      return dispatch(this.#session, method, params, signal);
    });
    this.peer.closed.addEventListener("abort", () => outbox.clear());
  }

  /** The session's process has gone. */
  end(): void {
    this.peer.close(cancelledError("The session has ended."));
    if (this.#session) endSession(this.#session);
  }

  /** The bridge has gone, and the session may come back through the next one. */
  suspend(): void {
    this.peer.close(cancelledError("The link to the host closed."));
    if (this.#session) suspendSession(this.#session);
  }
}
