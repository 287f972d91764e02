import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatPath, isUid, looksLikePath, parsePath } from "../../shared/locate/path.ts";
import { ROLES } from "../../shared/locate/roles.ts";

const SEEDED = { seed: 20_270_104, numRuns: 500 };
const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(...'ab"\\/[]#@ 0u\n') }));
const tail = { id: anyText, name: anyText, index: fc.nat() };
const segment = fc.oneof(
  fc.record({ role: fc.constantFrom(...ROLES), ...tail }, { requiredKeys: ["role"] }),
  fc.record({ testId: anyText, ...tail }, { requiredKeys: ["testId"] }),
);

function faultIn(text) {
  try {
    parsePath(text);
  } catch (error) {
    return error;
  }
}

describe("the path grammar", () => {
  test("every kind of segment parses", () => {
    expect(parsePath('main/form#login/@row-1[2]/button#go"a/\\"b\\u00e9"[0]')).toEqual([
      { role: "main" },
      { role: "form", id: "login" },
      { testId: "row-1", index: 2 },
      { role: "button", id: "go", name: 'a/"bé', index: 0 },
    ]);
  });

  test("whatever is written parses back to the same segments", async () => {
    const roundTrip = fc.property(fc.array(segment, { minLength: 1, maxLength: 5 }), (segments) => {
      expect(parsePath(formatPath(segments))).toEqual(segments);
    });
    await fc.assert(roundTrip, SEEDED);
  });

  test("any text either parses, or is refused at one of its characters", async () => {
    const pieces = fc.string({ unit: fc.constantFrom("row", "@", "#", '"', "\\", "/", "[", "]", "1", " ", "é") });
    const refusal = fc.property(pieces, (text) => {
      const fault = faultIn(text);
      if (!fault) return;
      expect(fault.code).toBe("invalid_argument");
      expect(Number(/character (\d+)/.exec(fault.message)[1])).toBeLessThanOrEqual(text.length + 1);
    });
    await fc.assert(refusal, SEEDED);
  });

  test.each([
    ['button"Save', 7, "this quote is never closed"],
    ['button"a\\qb"', 9, "this is not a JSON escape"],
    ['buton"Save"', 1, '"buton" is not a role'],
    ["main//button", 6, "expected a lower-case role or an @testid"],
    ["main/", 6, "expected a lower-case role or an @testid"],
    ["row[-1]", 4, "expected an index such as [0]"],
    ['button "Save"', 7, 'expected "/" or the end'],
    ["form#", 6, "expected an id"],
    ["@", 2, "expected a test id"],
    [`${"row/".repeat(64)}row`, 256, "a path has at most 64 segments"],
  ])("%j is refused at character %i", (text, character, problem) => {
    const [headline, excerpt, pointer] = faultIn(text).message.split("\n");
    expect(headline).toBe(`Malformed path at character ${character}: ${problem}.`);
    expect(excerpt[pointer.indexOf("^")]).toBe(text[character - 1]);
  });

  test("plain text is told to use find, and a near path is shown a path", () => {
    expect(faultIn("Sign in").message).toContain('api.find({like: "Sign in"})');
    expect(faultIn('buton"Save"').message).toContain("A path looks like");
  });

  test("uids, paths and labels are told apart", () => {
    expect(["e7f3a1", "e7f3a1c0", "email", "e7f3"].map(isUid)).toEqual([true, true, false, false]);
    expect(["dialog", 'row"a"', "@id", "Dialog", "row 3"].map(looksLikePath)).toEqual([true, true, true, false, false]);
  });
});
