import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parsePath } from "../../shared/locate/path.ts";
import { checkWidget } from "../../shared/widget/check.ts";
import { fillStep } from "../../shared/widget/fill-step.ts";
import { find, Observation, PageState, Registry, Step, Transition } from "../../shared/widget/index.ts";
import { checkArguments } from "../../shared/widget/params.ts";
import { isWidgetFor } from "../../shared/widget/site.ts";
import { fillText, literal } from "../../shared/widget/template.ts";
import { statesAt } from "../../shared/widget/url-pattern.ts";

const ORIGIN = "https://ops.example.com";

function widgetOf(states, options = { origins: [ORIGIN] }) {
  const registry = Registry(options);
  for (const state of states) registry.add(state);
  return checkWidget(JSON.parse(JSON.stringify(registry)), { name: "ops", sourceHash: "" });
}
const transitionOf = (steps, options) =>
  widgetOf([PageState("Keys", { transitions: [Transition("go", steps, options)] })]).states[0].transitions[0];
const stepOf = (step, params) => transitionOf([step], { params }).steps[0];
const filled = (step, params, args) => fillStep(stepOf(step, params), args, ORIGIN).input;

describe("short targets", () => {
  test.each([
    [Step("click", "Save changes"), find({ like: "Save changes" })],
    [Step("click", "link to the docs"), find({ like: "link to the docs" })],
    [Step("click", "Input/Output"), find({ like: "Input/Output" })],
    [Step("click", "example.com"), find({ like: "example.com" })],
    [
      Step("clear_type", "KEY NAME", { text: "x" }),
      find({ like: "KEY NAME", role: expect.arrayContaining(["textbox"]) }),
    ],
    [Step("select", "select", { label: "x" }), find({ role: expect.arrayContaining(["combobox"]) })],
    [Step("click", '[data-testid="x"]'), find({ attr: { "data-testid": "x" } })],
    [Step("click", "button[type=submit]"), find({ role: "button", attr: { type: "submit" } })],
    [Step("click", "#save"), find({ attr: { id: "save" } })],
    [Step("click", "Delete", { container: 'row"ci"' }), find({ like: "Delete", under: 'row"ci"' })],
    [Step("click", 'button"Add"', { container: '[role="dialog"]' }), 'dialog/button"Add"'],
    [Step("click", 'button"Add"', true), 'button"Add"'],
    [Step("click", "@add", { expects_transition: true }), "@add"],
    [Step("press", 'textbox"Name"', { key: "Enter" }), 'textbox"Name"'],
  ])("%j is translated as the widget loads", (step, target) => {
    expect(stepOf(step).input.target).toEqual(target);
    expect(stepOf(step).input).not.toHaveProperty("expects_transition");
  });

  test.each([
    [Step("click", 'buton"Save"'), /"buton" is not a role/],
    [Step("click", 'button "Save"'), /Malformed path/],
    [Step("click", 'dialog"New/button"Add"'), /Malformed path/],
    [Step("click", "div.card > button"), /CSS selector/],
    [Step("click", ".primary"), /CSS selector/],
    [Step("dom_click", 'button"Save"'), /is a path/],
    [Step("click", find({ lik: "x" })), /unknown option "lik"/],
    [Step("click", "Save", { text: "x" }), /no option "text"/],
    [Step("type_text", "Name"), /text/],
    [Step("navigate", "javascript:alert(1)"), /only http/],
    [Step("evaluate", "1"), /not a step's verb/],
  ])("%j is refused", (step, message) => {
    expect(() => stepOf(step)).toThrow(message);
  });

  test("an observation refuses a path as soon as it is made, and takes any CSS", () => {
    expect(() => Observation("x", { selector: 'button"Create"' })).toThrow(/is a path/);
    for (const selector of ['a[href^="/x/@y"]', ".w-1\\/2", "tr:nth-child(2) > td"]) Observation("x", { selector });
  });
});

describe("substitution", () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'"\\/$&[]#@{} é\nab'), minLength: 1 })
    .filter((each) => !!each.trim());

  test("any argument stays one name in a path, and itself in a value", async () => {
    const step = stepOf(Step("type_text", 'row"$a"/textbox', { text: "$a-$b" }), { a: "str", b: "str" });
    const staysText = fc.property(text, (a) => {
      const { input } = fillStep(step, { a, b: "$a" }, ORIGIN);
      expect(parsePath(input.target)).toEqual([{ role: "row", name: a }, { role: "textbox" }]);
      expect(input.text).toBe(`${a}-$a`);
    });
    await fc.assert(staysText, { seed: 5 });
  });

  test("any text has a template that gives it back", async () => {
    await fc.assert(
      fc.property(text, (each) => fillText(literal(each), {}) === each),
      { seed: 5 },
    );
  });

  test("an argument that reads like a path is still visible text", () => {
    const params = { a: "str" };
    expect(filled(Step("click", "$a"), params, { a: 'button"Delete"' }).target).toEqual(
      find({ like: 'button"Delete"' }),
    );
    expect(filled(Step("click", find({ like: "Go", near: "$a" })), params, { a: "main" }).target.$find.near).toBe(
      'text"main"',
    );
    expect(() => filled(Step("click", "$a"), params, { a: " " })).toThrow(/cannot be empty/);
  });

  test("an argument cannot leave its place in a URL or a selector", () => {
    const params = { a: "str" };
    const open = Step("navigate", "/$a/issues?q=$a");
    expect(filled(open, params, { a: "x/y?z#" }).url).toBe(`${ORIGIN}/x%2Fy%3Fz%23/issues?q=x%2Fy%3Fz%23`);
    expect(() => filled(open, params, { a: ".." })).toThrow(/another page/);
    expect(filled(Step("dom_click", '[name$="$a"]'), params, { a: '"],a' }).selector).toBe(
      '[name$="\\22 \\5d \\2c a"]',
    );
  });

  test("a field that takes no text gets the argument's own type, and $$ is a dollar", () => {
    expect(filled(Step("check", "Private", { checked: "$on" }), { on: "bool" }, { on: false }).checked).toBe(false);
    expect(filled(Step("type_text", "Price", { text: "$$$n $5" }), { n: "int" }, { n: 3 }).text).toBe("$3 $5");
  });

  test("a secret can be typed, and can go nowhere else", () => {
    const params = { key: "secret" };
    expect(stepOf(Step("type_text", "Key", { text: "$key" }), params).input.text).toBe("$key");
    for (const step of [Step("navigate", "/?key=$key"), Step("click", 'row"$key"')]) {
      expect(() => stepOf(step, params)).toThrow(/can only be typed/);
    }
  });
});

test("arguments that are missing, extra or mistyped are all named at once", () => {
  const params = { label: "str", days: "int", access: ["read", "write"], on: "bool" };
  const transition = transitionOf([Step("click", "Add")], { params, defaults: { on: true } });
  expect(checkArguments(transition, { label: "", days: 3, access: "read" })).toMatchObject({ on: true });
  expect(() => checkArguments(transition, { days: 1.5, access: "all", lable: "x" })).toThrow(
    'no parameter "lable"; "label" is missing; "days" must be a whole number; "access" must be one of "read", "write"',
  );
});

describe("URLs", () => {
  const widget = widgetOf([
    PageState("Keys", { url_pattern: /\/KEYS$/i }),
    PageState("Login", { url_pattern: "/login" }),
  ]);

  test("the origin is parsed, so no other site can pass for it", () => {
    expect(isWidgetFor(widget, `${ORIGIN}/keys`)).toBe(true);
    for (const url of [`${ORIGIN}.evil.test/keys`, `${ORIGIN}@evil.test/keys`, "http://ops.example.com/keys"]) {
      expect(isWidgetFor(widget, url)).toBe(false);
    }
  });

  test("a return address in the query is not where the page is", () => {
    expect(statesAt(widget.states, `${ORIGIN}/login?next=/keys`).map(({ name }) => name)).toEqual(["Login"]);
  });

  test("a pattern that would hang a backtracking engine answers", () => {
    const { states } = widgetOf([PageState("Trap", { url_pattern: "(a+)+$" })]);
    expect(statesAt(states, `${ORIGIN}/${"a".repeat(3000)}!`)).toEqual([]);
  });
});

test("an anchor that only starts like a path is a label, in a widget as in a search", () => {
  const step = Step("click", find({ role: "button", in_row: "status/$kind" }));
  expect(filled(step, { kind: "str" }, { kind: "type" }).target.$find.in_row).toBe("status/type");
});
