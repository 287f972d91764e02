// The protocol itself, line by line. Every other test speaks it through the SDK's client.
import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import {
  InitializeResultSchema,
  LATEST_PROTOCOL_VERSION,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { atEnd, startWidgeon } from "../support/rig.ts";

function startServer() {
  const { bin, cwd, env } = startWidgeon();
  const server = spawn(process.execPath, [bin, "mcp"], { cwd, env });
  atEnd(() => server.kill());
  const lines = readline.createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\r\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  return { server, send, next };
}

const exec = (id: unknown, code: string) => ({
  id,
  method: "tools/call",
  params: { name: "exec", arguments: { code } },
});
const saying = (id: unknown, text: string) => ({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } });

test("it agrees to every version that the SDK knows, and offers the latest for any other", async () => {
  const { send, next } = startServer();
  for (const asked of [...SUPPORTED_PROTOCOL_VERSIONS, "1999-01-01", undefined]) {
    send({ id: 0, method: "initialize", params: { protocolVersion: asked, capabilities: {} } });
    const agreed = SUPPORTED_PROTOCOL_VERSIONS.includes(asked) ? asked : LATEST_PROTOCOL_VERSION;
    const result = InitializeResultSchema.parse((await next()).result);
    expect(result).toMatchObject({ protocolVersion: agreed, capabilities: { tools: {} } });
  }
});

test("a ping is answered while an exec runs, and a cancelled exec ends with no answer", async () => {
  const { send, next } = startServer();
  send(exec("slow", "await new Promise((resolve) => setTimeout(resolve, 600_000))"));
  send({ id: 2, method: "ping" });
  expect(await next()).toEqual({ jsonrpc: "2.0", id: 2, result: {} });
  send({ method: "notifications/cancelled", params: { requestId: "slow" } });
  send(exec(3, "1 + 1"));
  expect(await next()).toEqual(saying(3, "2"));
});

test("notifications get no answer, and a call with no id runs nothing", async () => {
  const { send, next } = startServer();
  send({ method: "notifications/roots/list_changed" });
  send({ method: "notifications/cancelled" });
  send(exec(undefined, "globalThis.hasRun = true"));
  send(exec(1, "typeof hasRun"));
  expect(await next()).toEqual(saying(1, "undefined"));
});

test("a batch runs in order, and is answered together but for its notifications and what is malformed", async () => {
  const { server, send, next } = startServer();
  const sendBatch = (...messages) =>
    server.stdin.write(`${JSON.stringify(messages.map((message) => message && { jsonrpc: "2.0", ...message }))}\n`);
  sendBatch(exec(1, "const first = 6; first"), { method: "notifications/initialized" }, null, exec(2, "first * 7"));
  expect(await next()).toEqual([saying(1, "6"), saying(2, "42")]);
  sendBatch({ method: "notifications/roots/list_changed" });
  send(exec(3, "first"));
  expect(await next()).toEqual(saying(3, "6"));
});

test("it lives through malformed messages, repeats none of them, and ends with its input", async () => {
  const { server, send, next } = startServer();
  const complaints = server.stderr.toArray();
  server.stdin.write('not json: hunter2\n{"jsonrpc":"1"}\n[]\nnull\n\n{"jsonrpc":"2.0","id":9,"result":{}}\n');
  send(exec(1, '"é" + 6 * 7'));
  expect(await next()).toEqual(saying(1, "é42"));
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
  const said = String(Buffer.concat(await complaints));
  expect(said.match(/malformed/g)).toHaveLength(4);
  expect(said).not.toContain("hunter2");
});
