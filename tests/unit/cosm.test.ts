// Seeded properties of the `.cosm` reader.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeCosm, decodeEntries, encodeCosm, encodeEntry } from "../../host/xylon/format.ts";
import { isSegment, toSegment } from "../../host/xylon/layout.ts";
import { sealed } from "../../host/xylon/sealing.ts";

const seeded = { seed: 6, numRuns: 200 };
const at = "2027-01-04T09:00:00.000Z";
const awkward = fc.constantFrom("\n---\n", "\r\n", "\u2028", "\ud800", "\x1f\x8b", '"', "\\", "\0", "\ufeff");
const text = fc
  .array(fc.oneof(fc.string({ unit: "binary" }), awkward), { maxLength: 4 })
  .map((parts) => parts.join(""));
const entryOf = (type, fields) => fc.record({ ...fields, turn: fc.nat(50) }).map((rest) => ({ type, at, ...rest }));
const entries = fc.array(
  fc.oneof(
    entryOf("exec", { code: text, output: text, ok: fc.boolean(), ms: fc.nat() }),
    entryOf("message", { role: fc.constant("assistant"), text }),
    entryOf("checkpoint", { summary: text }),
    entryOf("file", { path: text }),
  ),
  { minLength: 1 },
);

const place = { version: 1, name: "session1", repo: "r", issue: "i", branch: null, folder: "/r", parent: null };
const totals = { summary: null, summaryKind: null, files: [], usage: null, turns: 0 };
const header = { ...place, ...totals, client: "test", createdAt: at, sealedAt: null };
const cosmOf = (list) => ({ header, body: Buffer.from(list.map(encodeEntry).join("")) });
const read = (bytes) => decodeEntries(decodeCosm(bytes, "session1.cosm"));
const check = (...args) => fc.assert(fc.property(...args), seeded);

test("whatever is written reads back, live or sealed", async () => {
  await check(entries, (list) => {
    expect(read(encodeCosm(cosmOf(list)))).toEqual(list);
    const closed = encodeCosm(sealed(cosmOf(list), { status: "closed" }));
    expect(read(closed)).toEqual([...list, expect.objectContaining({ type: "end" })]);
    const files = new Set(list.flatMap((entry) => entry.path ?? []));
    expect(JSON.parse(closed.subarray(0, closed.indexOf("\n")).toString()).files).toEqual([...files]);
  });
});

test("a cut anywhere in the last line loses only that line", async () => {
  await check(entries, fc.nat(), (list, choice) => {
    const cut = 2 + (choice % (Buffer.byteLength(encodeEntry(list.at(-1))) - 1));
    expect(read(encodeCosm(cosmOf(list)).subarray(0, -cut))).toEqual(list.slice(0, -1));
  });
});

test("a ruined line is reported in its place, and the others are kept", async () => {
  await check(entries, fc.nat(), (list, choice) => {
    const index = choice % list.length;
    const body = Buffer.from(list.map((entry, at) => encodeEntry(entry).slice(at === index ? 3 : 0)).join(""));
    const report = expect.objectContaining({ type: "damaged", line: index + 3 });
    expect(read(encodeCosm({ header, body }))).toEqual(list.with(index, report));
  });
});

test("a sealed file that is cut, or changed after its header, is refused or reads as it did", async () => {
  await check(entries, fc.nat(), fc.integer({ min: 0, max: 255 }), (list, choice, change) => {
    const whole = encodeCosm(sealed(cosmOf(list), { status: "closed" }));
    const start = whole.indexOf("\n");
    const changed = Buffer.from(whole);
    changed[start + (choice % (whole.length - start))] ^= change;
    for (const bytes of [changed, whole.subarray(0, choice % whole.length), whole.subarray(0, start + 6)]) {
      let result: unknown;
      try {
        result = read(bytes);
      } catch (error) {
        result = error.name;
      }
      expect([read(whole), "DamagedTranscript"]).toContainEqual(result);
    }
  });
});

test("a BOM, CRLF, blank lines and entries from a later release change nothing", async () => {
  await check(entries, (list) => {
    const plain = `${encodeCosm(cosmOf(list))}\n{"type":"from-the-future"}\n`;
    expect(read(Buffer.from(`\ufeff${plain.replaceAll("\n", "\r\n")}`))).toEqual(list);
  });
});

test("any name becomes one folder", async () => {
  await check(fc.oneof(text, fc.constantFrom(".", "..", "a/../b", "é".repeat(300))), (name) => {
    expect(isSegment(toSegment(name)) && Buffer.byteLength(toSegment(name)) <= 200).toBe(true);
  });
});
