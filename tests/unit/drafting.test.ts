// The drafter, from recordings written by hand. What a draft means is read from the widget that it loads as.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draftWidget } from "../../host/widgets/teaching/draft.ts";
import { formatPath } from "../../shared/locate/path.ts";
import { normalize } from "../../shared/locate/text.ts";
import { tidy } from "../../shared/teach/tidy.ts";
import { fillStep } from "../../shared/widget/fill-step.ts";
import { stepText } from "../../shared/widget/step-text.ts";
import { statesAt } from "../../shared/widget/url-pattern.ts";

const SITE = "https://site.example";
const PAGE = `${SITE}/keys`;
const HANDLE = "{{secret:password:abcdefghijklmnop}}";

const click = (target, more = {}) => ({ verb: "click", input: { target }, url: PAGE, ...more });
const type = (target, text, more = {}) => ({ verb: "clear_and_type", input: { target, text }, url: PAGE, ...more });
const scene = (shown = {}, more = {}) => ({
  url: PAGE,
  shown: Object.entries(shown).map(([text, kind]) => ({ kind, text })),
  ...more,
});

async function draft(steps, params = {}, ending = scene(), name = "run") {
  const { source, widget, isProved } = await draftWidget({ steps, ending }, { transition: name, params });
  const [transition] = widget.states[0].transitions;
  return { source, widget, isProved, transition, lines: transition.steps.map(stepText) };
}

describe("parameters", () => {
  test.for([
    ["a row's name", "ci", 'row"ci"/button"Delete"', 'row"$x"/button"Delete"'],
    ["a word of a name", "ci", 'row"ci"/button"Delete ci"', 'row"$x"/button"Delete $x"'],
    ["a row named like its button", "Delete", 'row"Delete"/button"Delete"', 'row"$x"/button"Delete"'],
    ["no longer word", "ci", 'row"ci"/button"Use ci-old"', 'row"$x"/button"Use ci-old"'],
    ["a test id", "ci", '@row-ci/button"Delete"', '@row-$x/button"Delete"'],
    ["after a dollar sign", "5", 'button"Pay $5"', 'button"Pay $$$x"'],
    ["an item with a date", "Hello", 'link"Hello 2 days ago"', 'find({role: "link", like: "$x"})'],
  ])("go into %s", async ([, x, path, drafted]) => {
    expect((await draft([click(path)], { x })).lines[0]).toBe(`click ${drafted}`);
  });

  test("a value that is also a word of the page's own labels leaves those labels alone", async () => {
    const steps = [
      click('button"New key"'),
      type('dialog"New key"/textbox"Name"', "key"),
      click('dialog"New key"/button"Add"'),
    ];
    expect((await draft(steps, { name: "key" })).lines.join()).not.toContain("New $name");
  });

  test("a number is typed as one, and is not taken from other text", async () => {
    const { transition, lines } = await draft([type('textbox"Count"', "2"), type('textbox"Street"', "2 High St")], {
      n: 2,
    });
    expect(transition.params).toEqual({ n: "int" });
    expect(lines).toEqual([
      'clear_and_type textbox"Count", text: "$n"',
      'clear_and_type textbox"Street", text: "2 High St"',
    ]);
  });

  test("an agent's own search is kept when only it holds the value", async () => {
    const asked = { $find: { like: "Edit", in_row: "bo@site.example" } };
    const { lines } = await draft([click('row"17"/button"Edit"', { asked })], { mail: "bo@site.example" });
    expect(lines).toEqual(['click find({like: "Edit", in_row: "$mail"})']);
  });

  test("a value in the first page's address makes going there a step, offered wherever it ends", async () => {
    const url = `${SITE}/repos/old%20one/settings`;
    const { lines, widget } = await draft([click('button"Archive"', { url })], { repo: "old one" });
    expect(lines[0]).toBe('navigate "/repos/$repo/settings"');
    expect(widget.states.map(({ transitions }) => transitions[0].name)).toEqual(["run", "run"]);
  });

  test("two parameters with one value are refused", async () => {
    await expect(draft([type("textbox", "a")], { from: "a", to: "a" })).rejects.toThrow("the same value");
  });
});

test("whatever a page or a person wrote comes back from the draft as the same text", async () => {
  const piece = fc.constantFrom(
    ..."'\"`\\$/\n\u2028\u202e{}é😀 a",
    "$x",
    ["$", "{y}"].join(""),
    "*/",
    '");throw 1;("',
    "</script>",
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, async (label, typed) => {
    fc.pre(normalize(label) !== "" && !/\{x\}/.test(label + typed));
    const target = formatPath([{ role: "textbox", name: normalize(label) }]);
    const { source, transition } = await draft([type(target, typed), type('textbox"Other"', "zz9")], { x: "zz9" });
    expect(fillStep(transition.steps[0], { x: "new" }, SITE).input).toEqual({ target, text: typed });
    expect(source).not.toMatch(/[\u2028\u202e]/);
  });
  await fc.assert(property, { numRuns: 60 });
});

test("a transition may be named with a reserved word", async () => {
  expect((await draft([click("button")], {}, scene(), "delete")).transition.name).toBe("delete");
});

test("no secret reaches the source, from a field or from an address", async () => {
  const url = `${PAGE}?tab=all&access_token=abc123`;
  const { source, transition, widget } = await draft([type('textbox"Pass phrase"', HANDLE, { url })]);
  expect(transition.params).toEqual({ pass_phrase: "secret" });
  expect(widget.states[0].entry).toBe(`${PAGE}?tab=all`);
  expect(source).not.toMatch(/abc123|\{\{secret/);
});

describe("states", () => {
  test("a query or a fragment is no other page, but an app's route in the fragment is", async () => {
    const endingAt = async (url) => (await draft([click("button")], {}, scene({}, { url }))).widget.states.length;
    expect([await endingAt(`${PAGE}?page=2#top`), await endingAt(`${PAGE}#/done`)]).toEqual([1, 2]);
  });

  test("a page's pattern covers other items and no other page", async () => {
    const { widget } = await draft([click("button")], {}, scene({}, { url: `${PAGE}/41` }));
    const at = (path) => statesAt(widget.states, SITE + path).map(({ name }) => name);
    expect(["/keys?all", "/keys/7", "/old/keys", "/keys/7/log"].map(at)).toEqual([["Keys"], ["Key"], [], []]);
  });

  test("one address holds two states when its heading has given way to another", async () => {
    const before = scene({ "Choose a plan": "heading" }, { heading: "Choose a plan" });
    const { widget } = await draft(
      [click("button", { before })],
      {},
      scene({ "All set": "heading" }, { heading: "All set" }),
    );
    expect(widget.states.map(({ keywords }) => keywords)).toEqual([["Choose a plan"], ["All set"]]);
  });
});

describe("proof", () => {
  const adding = (before?) => [type('textbox"Name"', "ci"), click('button"Add"', { before })];

  test.for([
    ["a message before a row", { ci: "row", "Added ci.": "message" }, 'text"Added $name."'],
    ["a message's words without its numbers", { "Key 41 created": "message" }, { $find: { like: "Key created" } }],
    ["the new row", { ci: "row", Never: "cell" }, 'row"$name"'],
    ["nothing that holds the value in another form", { "Added CI.": "message" }, undefined],
    ["nothing that is still under way", { "Saving…": "message" }, undefined],
  ])("is %s", async ([, shown, proof]) => {
    expect((await draft(adding(), { name: "ci" }, scene(shown))).transition.expect).toEqual(proof);
  });

  test("is never text that was there already, and a draft without one says so", async () => {
    const shown = { "Keys for ci": "heading", "Beta release": "message" };
    const { source, isProved } = await draft(adding(scene(shown)), { name: "ci" }, scene(shown));
    expect(isProved).toBe(false);
    expect(source).toContain("// The recording showed no sign of success");
  });

  test("is what the agent waited for at the end", async () => {
    const steps = [...adding(), { verb: "wait_for", input: { target: 'link"Open ci"' }, url: PAGE }];
    const { transition } = await draft(steps, { name: "ci" });
    expect([transition.expect, transition.steps.length]).toEqual(['link"Open $name"', 2]);
  });

  test("of a deletion is that the row goes, and each run is confirmed", async () => {
    const { transition, lines } = await draft([click('row"ci"/button"Delete"')], { name: "ci" });
    expect([lines.at(-1), transition.confirm]).toEqual(['wait_for row"$name", condition: "gone"', true]);
  });

  test("is not the page that was merely gone to, before the task or after it", async () => {
    const home = scene({ Home: "heading" }, { url: `${SITE}/`, heading: "Home" });
    const [link, button] = ["link", "button"].map((role) => ({ facts: { role } }));
    const leaving = await draft([click('button"Save"', button), click('link"Home"', link)], {}, home);
    expect(leaving.isProved).toBe(false);
    const arriving = [click('link"Keys"', { ...link, url: home.url }), click('row"ci"/button"Delete"', button)];
    const { lines } = await draft(arriving, {}, scene({ Keys: "heading" }, { heading: "Keys" }));
    expect(lines.at(-1)).toBe('wait_for row"ci", condition: "gone"');
  });

  test("an alert is no sign of failure on a site that announces success with one", async () => {
    const { transition } = await draft(adding(), {}, scene({ Saved: "alert" }));
    expect(transition).toMatchObject({ expect: 'text"Saved"', failsOn: undefined });
  });
});

describe("tidying", () => {
  const other = (verb, input = {}, more = {}) => ({ verb, input, url: PAGE, ...more });
  const link = click('link"Docs"', { facts: { role: "link" } });
  const empty = { facts: { role: "textbox", isEmpty: true } };

  test.for([
    ["a detour", [link, other("back", {}, { url: SITE }), click("button")], ["click button"]],
    ["wandering before an address", [link, other("navigate", { url: "/a" })], ['navigate "/a"']],
    ["a corrected text", [type("textbox", "a"), type("textbox", "b")], ['clear_and_type textbox, text: "b"']],
    [
      "no text that its field took in",
      [type("textbox", "a,", empty), type("textbox", "b,", empty)],
      ['clear_and_type textbox, text: "a,"', 'clear_and_type textbox, text: "b,"'],
    ],
    [
      "no hover that may open a menu",
      [other("hover", { target: 'text"More"' }), click("link"), other("hover", { target: "button" })],
      ['hover text"More"', "click link"],
    ],
    ["a toggle", [click("switch", { facts: { role: "switch", checked: true } })], ["check switch, checked: false"]],
  ])("leaves out %s", ([, steps, left]) => {
    expect(tidy(steps).map(stepText)).toEqual(left);
  });
});
