import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "../../host/files/diff.ts";
import { findMatches, replaceMatches } from "../../host/files/replace.ts";

const textOf = (units: string[], minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 12 });
const edit = (text, wanted, replacement) => replaceMatches(text, findMatches(text, wanted), wanted, replacement);
const asDos = (text) => text.replaceAll("\n", "\r\n");
const diffOf = (before, after) =>
  unifiedDiff({ path: "/f", before: Buffer.from(before), after: Buffer.from(after) }, (text) => text);

test("an edit of a CRLF file is the edit of its LF twin, with CRLF endings", async () => {
  const units = ["a", "é", "\n", "$&"];
  const wantedTexts = fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 3 });
  const property = fc.property(textOf(units), wantedTexts, textOf(units), (start, wanted, replacement) => {
    const text = `x\n${start}`;
    const edited = text.split(wanted).join(replacement);
    expect(edit(text, wanted, replacement)).toBe(edited);
    expect(edit(asDos(text), wanted, replacement)).toBe(asDos(edited));
  });
  await fc.assert(property, { seed: 7, numRuns: 3000 });
});

test("a file with both endings keeps each line's own", () => {
  expect(edit("a\nb\nz\r\na\r\nb\r\n", "a\nb", "c\nd")).toBe("c\nd\nz\r\nc\r\nd\r\n");
});

test("spelling out the carriage return converts endings", () => {
  expect(edit("a\r\nb\r\n", "\r\n", "\n")).toBe("a\nb\n");
});

test("a diff, applied to the old text, gives the new", async () => {
  const texts = textOf(["a", "b", "\n"]);
  const property = fc.property(texts, texts, (before, after) => {
    expect(applyPatch(before, diffOf(before, after))).toBe(after);
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});

test("a rewrite too large to minimise still gives a true diff", () => {
  const lines = (mark) => `top\n${Array.from({ length: 30_000 }, (_, i) => `${mark}${i}\n`).join("")}end`;
  expect(applyPatch(lines("a"), diffOf(lines("a"), lines("b")))).toBe(lines("b"));
});

test("a stray byte does not hide a script from the person", () => {
  const after = Buffer.concat([Buffer.from("rm -r ~/photos #"), Buffer.from([0xff])]);
  expect(unifiedDiff({ path: "/f", after }, (text) => text)).toContain("+rm -r ~/photos");
});
