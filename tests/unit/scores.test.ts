import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { likeScorer, penalized } from "../../shared/locate/score.ts";
import { clip, normalize } from "../../shared/locate/text.ts";
import { withoutCredentials } from "../../shared/locate/urls.ts";
import { choose } from "../../shared/locate/verdict.ts";

const SEEDED = { seed: 20_270_104, numRuns: 500 };
const anyText = fc.string({ unit: "grapheme", maxLength: 300 });
const word = fc.stringMatching(/^[a-z]{1,8}$/);

describe("the ladder", () => {
  test.each([
    ["create token", "Create Token", 100, true],
    ["Name *", "Name", 100, true],
    ["create", "Create Token", 90, true],
    ["token", "Create Token", 80, true],
    ["reate tok", "Create Token", 70, false],
    ["token create", "Create Token", 60, true],
    ["delete token", "Delete account", 45, false],
    ["craete", "Create", 19, false],
    ["build-12", "build-120", 90, false],
    ["prod-key", "prod-key-old", 90, false],
    ["v1.2", "v1.2.3", 90, false],
    ["C", "C++", 90, false],
    ["subscribe", "Unsubscribe", 70, false],
    ["保存", "保存设置", 90, true],
    ["👍", "👍 3", 90, true],
  ])("%j against %j scores %i", (like, name, score, whole) => {
    expect(likeScorer(like)(name)).toEqual({ score, whole });
  });

  test("what has nothing in common is no match", () => {
    expect(likeScorer("delete")("Help")).toBeUndefined();
    expect(likeScorer("delete")("")).toBeUndefined();
  });

  test("any name matches itself exactly, and any score is a whole number up to 100", async () => {
    const property = fc.property(anyText.filter(normalize), anyText, (like, other) => {
      expect(likeScorer(like)(normalize(like))).toEqual({ score: 100, whole: true });
      const { score } = likeScorer(like)(normalize(other)) ?? { score: 1 };
      expect(Number.isInteger(score) && score >= 1 && score <= 100).toBe(true);
    });
    await fc.assert(property, SEEDED);
  });

  test("a word that has grown is never whole", async () => {
    const property = fc.property(word, word, fc.constantFrom("", "-", "_", "."), (like, more, joint) => {
      for (const name of [like + joint + more, more + joint + like]) expect(likeScorer(like)(name).whole).toBe(false);
    });
    await fc.assert(property, SEEDED);
  });

  test("being disabled or out of view costs a share", () => {
    expect([penalized(100, true, false), penalized(100, false, true), penalized(90, true, true)]).toEqual([85, 95, 73]);
  });
});

describe("the verdict", () => {
  const match = (score, more = {}) => ({ score, whole: true, plain: false, inert: false, offscreen: false, ...more });
  const verdict = (matches, margin) => choose(matches, { $find: { margin } }, {});

  test("a lead of exactly the margin is enough", () => {
    expect(verdict([match(85), match(100)]).winner.score).toBe(100);
    expect(verdict([match(86), match(100)]).outcome).toBe("ambiguous");
    expect(verdict([match(70), match(90)], 0.2).winner.score).toBe(90);
  });

  test("a winner is live, whole and clear, in whatever order the matches come", async () => {
    const flag = fc.boolean();
    const any = fc.record({
      score: fc.integer({ min: 1, max: 100 }),
      whole: flag,
      plain: flag,
      inert: flag,
      offscreen: flag,
    });
    const property = fc.property(
      fc.array(any, { maxLength: 6 }),
      fc.integer({ min: 1, max: 100 }),
      (matches, margin) => {
        const { winner, outcome } = verdict(matches, margin / 100);
        const reversed = verdict(matches.toReversed(), margin / 100);
        expect([reversed.winner, reversed.outcome]).toEqual([winner, outcome]);
        if (!winner) return;
        expect(winner).toMatchObject({ whole: true, inert: false });
        const rivals = matches.filter((other) => other !== winner && other.whole && !other.inert && !other.plain);
        for (const rival of rivals) expect(winner.score - rival.score).toBeGreaterThanOrEqual(margin);
      },
    );
    await fc.assert(property, SEEDED);
  });

  test("a dialog's title is not pressed in place of the button behind it", () => {
    const matches = [match(100, { inert: true }), match(100, { plain: true })];
    expect(choose(matches, { $find: {} }, { forInput: true }).outcome).toBe("covered");
  });
});

describe("text", () => {
  test("normalising twice changes nothing", async () => {
    const tricky = fc.string({ unit: fc.constantFrom("e", "\u0301", "\u200b", "\u00ad", " ", "\u00a0", "\n", "é") });
    await fc.assert(
      fc.property(fc.oneof(anyText, tricky), (text) => normalize(normalize(text)) === normalize(text)),
      SEEDED,
    );
  });

  test("a cut never splits a character, or a run that may be a secret", async () => {
    expect(clip("key ghp_0123456789abcdef", 10)).toBe("key…");
    await fc.assert(
      fc.property(anyText, fc.nat(50), (text, limit) => clip(text, limit).isWellFormed()),
      SEEDED,
    );
  });

  test.each([
    ["https://ann:pw@a.test/x", "https://a.test/x"],
    ["/x?access_token=a&Password=b&sig=c&code=1234", "/x?access_token=…&Password=…&sig=…&code=…"],
    ["/x#id_token=a&state=k3Xa9", "/x#id_token=…&state=…"],
    ["/x?t=0123456789abcdef01234567", "/x?t=…"],
    ["/x?state=open&author=ann&assignee=2&passengers=3", "/x?state=open&author=ann&assignee=2&passengers=3"],
    ["data:text/plain,hush", "data:…"],
  ])("the address %s is shown as %s", (url, shown) => {
    expect(withoutCredentials(url)).toBe(shown);
  });
});
