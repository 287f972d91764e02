import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { encodeFrame, frameReader } from "../../host/bridge/native-stream.ts";
import { permissionError } from "../../shared/protocol/errors.ts";
import { encodeMessage, FrameJoiner, MAX_MESSAGE_CHARACTERS, toFrames } from "../../shared/protocol/frames.ts";
import { answerWith, Peer } from "../../shared/protocol/peer.ts";

const seeded = { seed: 20270102, numRuns: 40 };
const longText = fc
  .tuple(fc.string({ maxLength: 3 }), fc.constantFrom("a", "𠮷", "\u0001", '"', "é\u2028"), fc.nat(400_000))
  .map(([start, unit, count]) => start + unit.repeat(count));

test("any texts, interleaved and cut at any bytes, arrive whole and in frames that Chrome accepts", async () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 200_000 }), { minLength: 1 }).map((sizes) => [...sizes, 65_536]);
  const property = fc.property(fc.array(longText, { minLength: 1, maxLength: 3 }), cuts, (texts, sizes) => {
    const perLink = texts.map((text, link) => [...toFrames(link, text)]);
    const rounds = Math.max(...perLink.map((frames) => frames.length));
    const frames = Array.from({ length: rounds }, (_, round) => perLink.flatMap((each) => each[round] ?? [])).flat();
    expect(frames.every((frame) => frame.part.isWellFormed())).toBe(true);
    const encoded = frames.map(encodeFrame);
    expect(Math.max(...encoded.map((bytes) => bytes.length))).toBeLessThan(1024 * 1024);

    const joiner = new FrameJoiner();
    const received = [];
    const read = frameReader((text) => {
      const frame = JSON.parse(text);
      received[frame.link] ??= joiner.add(frame);
    });
    const stream = Buffer.concat(encoded);
    for (let at = 0, turn = 0; at < stream.length; at += sizes[turn++ % sizes.length]) {
      read(stream.subarray(at, at + sizes[turn % sizes.length]));
    }
    expect(texts.every((text, link) => received[link] === text)).toBe(true);
  });
  await fc.assert(property, seeded);
});

test("a message past the limit is refused at both ends", () => {
  const part = "x".repeat(MAX_MESSAGE_CHARACTERS + 1);
  expect(() => encodeMessage(part)).toThrow(/at most 128 MiB/);
  expect(() => new FrameJoiner().add({ type: "data", link: 1, part, more: true })).toThrow(/at most 128 MiB/);
});

function pair(handlers) {
  const wire = (to) => (message) => {
    const text = JSON.stringify(message);
    queueMicrotask(() => to().receive(JSON.parse(text)));
  };
  const client = new Peer(
    wire(() => server),
    answerWith({}),
  );
  const server = new Peer(
    wire(() => client),
    answerWith(handlers),
  );
  return { client, server };
}

test("an error keeps its name and code, and an unknown method is one too", async () => {
  const { client } = pair({ refuse: () => Promise.reject(permissionError("No.")) });
  await expect(client.request("refuse", {})).rejects.toMatchObject({ name: "PermissionError", code: "denied" });
  await expect(client.request("constructor", {})).rejects.toMatchObject({ code: "unknown_method" });
});

test("cancelling reaches the right handler, whose answer still comes back", async () => {
  const { client } = pair({
    wait: (_params, signal) =>
      new Promise((resolve) => signal.addEventListener("abort", () => resolve(signal.reason.message))),
  });
  const [first, second] = [new AbortController(), new AbortController()];
  const untouched = vi.fn();
  void client.request("wait", {}, first.signal).then(untouched);
  const answer = client.request("wait", {}, second.signal);
  second.abort(new Error("Enough."));
  expect(await answer).toBe("Enough.");
  expect(untouched).not.toHaveBeenCalled();
});

test("closing settles what is pending, and what comes later", async () => {
  const { client } = pair({ hang: () => new Promise(() => {}) });
  const pending = client.request("hang", {});
  client.close(new Error("Gone."));
  await expect(pending).rejects.toThrow("Gone.");
  await expect(client.request("hang", {})).rejects.toThrow("Gone.");
});

test("a peer lives through any malformed message", async () => {
  const { client, server } = pair({ echo: (params) => params });
  const almost = fc.record(
    {
      jsonrpc: fc.constant("2.0"),
      id: fc.jsonValue(),
      method: fc.oneof(fc.constant("$/cancel"), fc.jsonValue()),
      params: fc.jsonValue(),
    },
    { requiredKeys: [] },
  );
  for (const message of await fc.sample(fc.oneof(fc.jsonValue(), almost), { ...seeded, numRuns: 500 }))
    server.receive(message);
  await new Promise((resolve) => setTimeout(resolve));
  expect(await client.request("echo", { still: "here" })).toEqual({ still: "here" });
});
