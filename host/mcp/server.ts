// The MCP door. The session is loaded after `initialize` has been answered, so a client never waits for it.
import type { Readable, Writable } from "node:stream";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { argumentError, messageOf } from "../../shared/protocol/errors.ts";
import { onTermination } from "../local/termination.ts";
import { tuneForLongLife } from "../local/tune-v8.ts";
import { VERSION } from "../local/version.ts";
import type { Session } from "../session/types.ts";
import { LongRuns, type Shown, said } from "./long-runs.ts";
import { serveTools, type ToolServer } from "./protocol.ts";
import { INSTRUCTIONS, TOOLS } from "./tools.ts";

function toToolResult({ ok, text, images }: Shown): CallToolResult {
  const pictures = images.map(({ data, mime_type }) => ({ type: "image" as const, data, mimeType: mime_type }));
  return { content: [{ type: "text", text: text || "ok" }, ...pictures], ...(ok ? {} : { isError: true }) };
}

function serve(open: (client: string) => Promise<Session>, input: Readable, output: Writable): void {
  let client = "agent";
  const session = (): Promise<Session> => open(client);
  const runs = new LongRuns({ exec: async (...args) => (await session()).exec(...args) });

  async function callTool(name: unknown, args: Record<string, unknown>, signal: AbortSignal): Promise<Shown> {
    const { code, id, cancel, topic = "" } = args;
    if (name === "exec" && typeof code === "string") return runs.exec(code, signal);
    if (name === "wait" && id !== undefined) return runs.wait(String(id), cancel === true, signal);
    if (name === "man" && typeof topic === "string") {
      const { lookUpManual } = await import("../manual/lookup.ts");
      return said(true, await lookUpManual(topic || undefined));
    }
    throw argumentError('The tools are exec {code: "…"}, wait {id: "…"} and man {topic: "…"}.');
  }

  const failed = (error: unknown): Shown => said(false, messageOf(error));
  const server: ToolServer = {
    info: { name: "widgeon", version: VERSION },
    instructions: INSTRUCTIONS,
    tools: TOOLS,
    onClient: (name) => (client = name),
    // A failure to start is reported by the first call.
    onInitialized: () => void session().catch(() => undefined),
    call: (name, args, signal) => callTool(name, args, signal).catch(failed).then(toToolResult),
  };
  serveTools(server, input, output);
}

/** Serves a session that outlives the streams, as a child agent's does. */
export function serveMcpOn(session: Session, input: Readable, output: Writable): void {
  serve(async () => session, input, output);
}

/** `widgeon mcp`: one session, for as long as standard input is open. */
export function serveMcp(): void {
  let opening: Promise<Session> | undefined;

  function open(client: string): Promise<Session> {
    opening ??= import("../session/session.ts").then(async ({ openSession }) => {
      const session = await openSession({ client });
      session.warmUp(tuneForLongLife);
      return session;
    });
    // The cause, such as a full disk, may be mended before the next call.
    opening.catch(() => (opening = undefined));
    return opening;
  }

  async function leave(): Promise<void> {
    await opening?.then((session) => session.close()).catch((error) => console.error(`widgeon: ${messageOf(error)}`));
    process.exit(0);
  }
  process.stdin.on("end", leave);
  process.stdout.on("error", leave);
  onTermination(leave);
  serve(open, process.stdin, process.stdout);
}
