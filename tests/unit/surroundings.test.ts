// @vitest-environment jsdom
import { expect, test, vi } from "vitest";
import { OptionList } from "../../extension/content/act/options.ts";
import { look } from "../../extension/content/tree/look.ts";

// These need layout, which jsdom lacks.
vi.mock("../../extension/content/tree/visibility.ts", () => ({ isShown: () => true }));
vi.mock("../../extension/content/tree/text.ts", () => {
  const textOf = (element) => element.textContent;
  return { firstLine: textOf, flatText: textOf, visibleText: textOf, isBlock: () => true };
});
vi.stubGlobal("chrome", { dom: { openOrClosedShadowRoot: () => null } });
document.elementFromPoint = () => null;

function stepsUpwardsAmong(rows: number): number {
  document.body.innerHTML = `<button>City</button><table>${"<tr><td><span>Rome</span>".repeat(rows)}</table>`;
  const list = new OptionList(() => document.querySelector("button"));
  const parent = vi.spyOn(Node.prototype, "parentElement", "get");
  look(() => list.noteSurroundings([{ by: "label", wanted: "Rome" }]));
  const steps = parent.mock.calls.length;
  parent.mockRestore();
  return steps;
}

test("noting the cells that show an option's text takes work in proportion to their number", () => {
  expect(stepsUpwardsAmong(40) / stepsUpwardsAmong(10)).toBeLessThan(5);
});
