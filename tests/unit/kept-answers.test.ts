// @vitest-environment jsdom
// Answers are kept from one look to the next, and must never outlive the markup that they came from.
import { expect, test, vi } from "vitest";
import { perElements, perMarkup } from "../../extension/content/tree/markup.ts";
import { selectInDocument } from "../../extension/content/tree/select.ts";

const byId = (id: string) => document.getElementById(id);
const idsOf = (selector: string) => selectInDocument(selector).map(({ id }) => id);
const PAGE =
  '<p id="a" role="tab">One</p><input id="b" type="checkbox"><label id="c" for="b">Two</label><input id="d">';

test.each([
  ["p", () => byId("a").remove(), []],
  ["p", () => byId("a").insertAdjacentHTML("afterend", '<p id="new"></p>'), ["a", "new"]],
  ["p,input", () => (document.body.textContent = "Only text"), []],
  ["[role~=tab i]", () => byId("c").setAttribute("role", "tab"), ["a", "c"]],
  ["input:not([type=checkbox])", () => byId("b").removeAttribute("type"), ["b", "d"]],
  ["[data-testid]", () => byId("a").setAttribute("data-testid", "x"), ["a"]],
  ["[identity]", () => byId("a").setAttribute("identity", "x"), ["a"]],
  [".on", () => byId("a").classList.add("on"), ["a"]],
  ["input:checked", () => byId("b").click(), ["b"]],
])("%s is looked up again after %s", (selector, change, ids) => {
  document.body.innerHTML = PAGE;
  expect(idsOf(selector)).not.toEqual(ids);
  change();
  expect(idsOf(selector)).toEqual(ids);
});

test("an answer outlasts a change of style, but not of text, whether or not the observer has been told", async () => {
  document.body.innerHTML = PAGE;
  const compute = vi.fn(() => byId("a").textContent);
  const text = perMarkup(compute);
  text();
  byId("a").style.color = "red";
  expect([text(), compute.mock.calls.length]).toEqual(["One", 1]);
  byId("a").firstChild.data = "Three";
  expect(text()).toBe("Three");
  byId("a").firstChild.data = "Four";
  await Promise.resolve();
  expect(text()).toBe("Four");
});

test("an answer that reads no text outlasts a change of text, and still ends with the next new element", async () => {
  document.body.innerHTML = PAGE;
  const compute = vi.fn(() => document.querySelectorAll("b").length);
  const count = perElements(compute);
  count();
  byId("a").textContent = "12:00:01";
  await Promise.resolve();
  expect([count(), compute.mock.calls.length]).toEqual([0, 1]);
  byId("a").innerHTML = "<b>Done</b>";
  expect(count()).toBe(1);
});
