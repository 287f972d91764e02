// The three ways in, behind one function that calls a verb and gives its answer as text.
import path from "node:path";
import { inspect } from "node:util";
import { type Agent, attachAgent } from "../../support/agent.ts";
import { atEnd } from "../../support/cleanup.ts";
import type { Widgeon } from "../../support/product.ts";
import { PROJECT } from "./places.ts";

export type Call = [verb: string, ...args: unknown[]];

export interface Door {
  name: string;
  /** Throws on an error or a failed action. */
  send(call: Call): Promise<string>;
  /** Runs a function body that uses `api`. What it puts on `globalThis` is there for the next one. */
  exec(code: string): Promise<string>;
}

const AsyncFunction = (async () => {}).constructor;

const codeOf = ([verb, ...args]: Call) => `return api.${verb}(${JSON.stringify(args).slice(1, -1)})`;

export function mcpDoor(agent: Agent): Door {
  async function exec(code: string) {
    const { text, isError, images } = await agent.tool("exec", { code });
    if (isError) throw new Error(text);
    return text + images.map((image) => image.mimeType).join();
  }
  return { name: "MCP", exec, send: (call) => exec(codeOf(call)) };
}

let sessions = 0;

/** Each call starts a process, which joins a named session. */
export function cliDoor({ cli }: Widgeon): Door {
  const inSession = ["exec", "--session", `bench-${++sessions}`];
  atEnd(() => cli([...inSession, "--close"]));
  async function exec(source: string) {
    const { code, stdout, stderr } = await cli([...inSession, "-e", source]);
    if (code !== 0) throw new Error(stdout + stderr);
    return stdout;
  }
  return { name: "CLI", exec, send: (call) => exec(codeOf(call)) };
}

export async function connectClient({ home, cwd }: Widgeon) {
  process.env.WIDGEON_HOME = home;
  const { connect } = await import(path.join(PROJECT, "dist/host/client.js"));
  const api = await connect({ cwd });
  atEnd(() => api.close());
  return api;
}

export async function nodeDoor(widgeon: Widgeon): Promise<Door> {
  const api = await connectClient(widgeon);
  async function send([verb, ...args]: Call) {
    const result = await api[verb](...args);
    if (result?.ok === false) throw new Error(JSON.stringify(result));
    return JSON.stringify(result) ?? "";
  }
  const exec = async (code: string) => inspect(await AsyncFunction("api", code)(api), { depth: 5 });
  return { name: "Node", send, exec };
}

export const DOORS: Record<string, (widgeon: Widgeon) => Door | Promise<Door>> = {
  MCP: async (widgeon) => mcpDoor(await attachAgent(widgeon)),
  CLI: cliDoor,
  Node: nodeDoor,
};
