import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  isBlankMask,
  isFaithful,
  isFaithfulInParts,
  UNDRAWN,
  wasConsumed,
} from "../../extension/content/act/read-back.ts";

test.each([
  ["5550104477", "(555) 010-4477"],
  ["555-010-4477", "(555) 010 4477"],
  ["5550104477", "+1 (555) 010-4477"],
  ["555", "(555) ___-____"],
  ["1234", "$1,234.00"],
  ["1234.5", "₹1,234.50"],
  ["-12.5", "-12,5 €"],
  ["12", "12 kg"],
  ["3", "03"],
  ["gb29nwbk", "GB29 NWBK"],
  ["my project", "my-project"],
  [" padded ", "padded"],
  ["e\u0301", "é"],
  ["", "+1 (___) ___"],
  ["", "$"],
])("%j may be shown as %j", (typed, shown) => {
  expect(isFaithful(typed, shown)).toBe(true);
});

test.each([
  ["12ab", "12"],
  ["1234", "123"],
  ["1234", "1243"],
  ["new", "oldnew"],
  ["1.5", "15"],
  ["12.5", "1,25"],
  ["1.239", "1.23"],
  ["-5", "5"],
  ["5", "-5"],
  ["10-20", "1020"],
  ["100", "1"],
  ["ann@example.org", "annexample.org"],
  ["two words", "twowords"],
  ["wow!", "wow"],
  ["Zoë", "Zoe"],
  ["a👍", "a"],
  ["...", ""],
  [" ", ""],
  ["", "0"],
  ["", "..."],
])("%j is not taken by a field that shows %j", (typed, shown) => {
  expect(isFaithful(typed, shown)).toBe(false);
});

test("losing any one letter or digit is noticed", async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[a-z1-9][a-z1-9 .@-]{0,20}$/), fc.nat(), (text, pick) => {
      const places = Array.from(text.matchAll(/\w/g), ({ index }) => index);
      const lost = places[pick % places.length];
      return !isFaithful(text, text.slice(0, lost) + text.slice(lost + 1));
    }),
  );
});

test("an empty mask is told from text", () => {
  expect(["(___) ___", "+44 ____", "dd/mm/yyyy", "HH:MM"].filter(isBlankMask)).toHaveLength(4);
  expect(["(555) ___", "__init__", "__", "mm", "09/mm/yyyy", ""].filter(isBlankMask)).toEqual([]);
});

test("the parts that an editor draws must be in the text, in order", () => {
  const takes = (...parts) => isFaithfulInParts("one two three four", parts.join(UNDRAWN));
  expect([takes("", "three four"), takes("one", "four"), takes("one two", "")]).toEqual([true, true, true]);
  expect([takes("", "three"), takes("old one", ""), takes("", "three", "two", ""), takes("", "")]).not.toContain(true);
});

test("text that became tags is told from text that was lost", () => {
  expect([wasConsumed("a,b,c", "c"), wasConsumed("a,", ""), wasConsumed("abc", "c")]).toEqual([true, true, false]);
});
