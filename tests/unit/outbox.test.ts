import { beforeEach, expect, test, vi } from "vitest";
import { Outbox } from "../../extension/worker/link/outbox.ts";

let written: string[];
let outbox: Outbox;
beforeEach(() => {
  vi.useFakeTimers();
  written = [];
  outbox = new Outbox((lines) => written.push(lines));
});

test("a message that cannot wait takes those that are held with it, in order", () => {
  outbox.send(1, { mayWait: true });
  outbox.send(2, { mayWait: true });
  expect(written).toEqual([]);
  outbox.send(3, { mayWait: false });
  vi.runAllTimers();
  expect(written).toEqual(["1\n2\n3"]);
});

test("later messages do not put off the first one's leaving", () => {
  for (let count = 0; count < 10; count++) {
    outbox.send(count, { mayWait: true });
    vi.advanceTimersByTime(10);
  }
  expect(written[0]).toBe("0\n1\n2");
});

test("a large message is neither held nor joined to others", () => {
  const large = "x".repeat(100_000);
  outbox.send(1, { mayWait: true });
  outbox.send(large, { mayWait: true });
  expect(written).toEqual(["1", `"${large}"`]);
});

test("nothing is written to a link that has closed", () => {
  outbox.send(1, { mayWait: true });
  outbox.clear();
  vi.runAllTimers();
  expect(written).toEqual([]);
});
