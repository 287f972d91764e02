// The background process behind a named session. It ends when it has been unused for a while, or is told to.
import { answerWith } from "../../../shared/protocol/peer.ts";
import { listEndpoints, listen } from "../../local/endpoints.ts";
import { widgeonHome } from "../../local/home.ts";
import { socketPeer } from "../../local/socket-peer.ts";
import { tuneForLongLife } from "../../local/tune-v8.ts";
import { openSession } from "../../session/session.ts";
import type { Session } from "../../session/types.ts";
import { interruption } from "../interruption.ts";
import { KEEPER_KIND, type KeeperRequests } from "./keeper-protocol.ts";

export async function keepSession(name: string, defaultIdleSeconds: number): Promise<void> {
  const home = widgeonHome();
  const callers = new Set<unknown>();
  let idleSeconds = defaultIdleSeconds;
  let idleTimer: NodeJS.Timeout | undefined;
  let session: Promise<Session> | undefined;

  async function open(): Promise<Session> {
    const opened = await openSession({ client: `widgeon exec --session ${name}` });
    opened.warmUp(tuneForLongLife);
    return opened;
  }

  async function end(): Promise<void> {
    // Closing first frees the name, so a call that comes during the clean-up starts a new session.
    server.close();
    await (await session)?.close();
  }
  const endAndExit = (): Promise<void> => end().finally(() => process.exit(0));
  function waitForNextCall(): void {
    clearTimeout(idleTimer);
    if (callers.size === 0) idleTimer = setTimeout(endAndExit, server.listening ? idleSeconds * 1000 : 0);
  }

  const answer = answerWith<KeeperRequests>({
    hello: () => ({ folder: process.cwd() }),
    async exec({ code, idleSeconds: wanted }, signal) {
      idleSeconds = wanted ?? idleSeconds;
      session ??= open();
      session.catch(() => (session = undefined));
      return (await session).exec(code, signal);
    },
    close: end,
  });

  const server = await listen({ home, kind: KEEPER_KIND, label: name }, (socket) => {
    callers.add(socket);
    waitForNextCall();
    socket.on("close", () => {
      callers.delete(socket);
      waitForNextCall();
    });
    socketPeer(socket, answer);
  });
  // Two first calls may race. Whoever sees a rival gives way before serving anyone, and its starter tries again.
  const hasRival = listEndpoints(home, KEEPER_KIND).some(({ label, pid }) => label === name && pid !== process.pid);
  if (hasRival) server.close();
  // The starter waits for this channel to close.
  if (process.connected) process.disconnect?.();
  waitForNextCall();
  interruption().addEventListener("abort", endAndExit);
}
