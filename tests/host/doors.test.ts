import path from "node:path";
import { encode } from "gpt-tokenizer";
import { afterEach, expect, test, vi } from "vitest";
import { LongRuns, said } from "../../host/mcp/long-runs.ts";
import { Dispatcher } from "../../host/session/dispatcher.ts";
import { openSession } from "../../host/session/session.ts";
import { attachAgent, startWidgeon } from "../support/rig.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("the tool list is three tools in at most 700 tokens, and nothing that clients would cut", async () => {
  const { client } = await attachAgent(startWidgeon());
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(["exec", "wait", "man"]);
  expect(encode(JSON.stringify(tools)).length).toBeLessThanOrEqual(700);
  expect(client.getInstructions().length).toBeLessThanOrEqual(512);
  for (const tool of tools) expect(Buffer.byteLength(tool.description)).toBeLessThan(2048);
});

test("an unknown method is a protocol error, and a mistaken call is told what the tools are", async () => {
  const { client, tool } = await attachAgent(startWidgeon());
  await expect(client.listPrompts()).rejects.toMatchObject({ code: -32601 });
  for (const [name, input] of [
    ["click", {}],
    ["exec", undefined],
    ["exec", "1"],
    ["exec", { code: 1 }],
  ]) {
    expect(await tool(name, input)).toMatchObject({ isError: true, text: expect.stringContaining("The tools are") });
  }
});

test("an exec that outlasts 45 s gives an id, and waiting never runs it again", async () => {
  vi.useFakeTimers();
  const exec = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 100_000, said(true, "done"))));
  const runs = new LongRuns({ exec });
  const { signal } = new AbortController();
  const after = async (ms, answer) => (await Promise.all([answer, vi.advanceTimersByTimeAsync(ms)]))[0].text;
  expect(await after(45_000, runs.exec("slow", signal))).toContain('wait {"id":"1"}');
  expect(await after(45_000, runs.wait("1", false, signal))).toContain('wait {"id":"1"}');
  expect(await after(10_000, runs.wait("1", false, signal))).toBe("done");
  expect(await after(0, runs.wait("1", false, signal))).toBe("done");
  expect(exec).toHaveBeenCalledOnce();
});

test("wait can cancel, for clients that never send a cancellation", async () => {
  vi.useFakeTimers();
  const exec = (_code, stop) =>
    new Promise((resolve) => stop.addEventListener("abort", () => resolve(said(false, "cancelled"))));
  const runs = new LongRuns({ exec });
  const { signal } = new AbortController();
  await Promise.all([runs.exec("endless", signal), vi.advanceTimersByTimeAsync(45_000)]);
  expect((await runs.wait("1", true, signal)).text).toBe("cancelled");
});

test("the Node client has the same api and the same errors", async () => {
  const { bin, home, cwd } = startWidgeon();
  vi.stubEnv("WIDGEON_HOME", home);
  const { connect } = await import(path.join(path.dirname(bin), "client.js"));
  const api = await connect({ cwd });
  expect(await api.browsers()).toEqual([]);
  await expect(api.drive("ftp://a.test", { why: "x" })).rejects.toMatchObject({
    name: "TypeError",
    code: "invalid_argument",
  });
  expect(() => api.click(api.browsers())).toThrow(/put `await`/);
  await api.close();
  await expect(api.browsers()).rejects.toThrow("The session has ended.");
});

test("too much code is refused", async () => {
  const agent = await attachAgent(startWidgeon());
  expect(await agent.exec(`"${"x".repeat(5 << 20)}"`)).toContain("at most 4 MiB");
});

test("a call is refused while too many are pending", async () => {
  const { home, cwd } = startWidgeon();
  const session = await openSession({ client: "test", home, cwd });
  const dispatcher = new Dispatcher(session.browser);
  // All are made in one task, so none has ended before the last. Cancelled, they need no browser to end.
  const call = { session, signal: AbortSignal.abort(new Error("cancelled")), notice: () => {} };
  const calls = await Promise.allSettled(Array.from({ length: 20_001 }, () => dispatcher.dispatch("tabs", [], call)));
  expect(calls.slice(-2).map(({ reason }) => reason.message)).toEqual([
    "cancelled",
    expect.stringContaining("At most 20000 calls"),
  ]);
  await session.close();
});

test("an exec ends after an hour, and the next one runs", async () => {
  const { home, cwd } = startWidgeon();
  const session = await openSession({ client: "test", home, cwd });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const onPrint = () => vi.advanceTimersByTime(3_600_000);
  const sleeper = 'print("started"); await new Promise((resolve) => setTimeout(resolve, 7_200_000))';
  expect((await session.exec(sleeper, undefined, { onPrint })).text).toContain("may run for 60 minutes");
  expect((await session.exec("1 + 1")).text).toBe("2");
  await session.close();
});
