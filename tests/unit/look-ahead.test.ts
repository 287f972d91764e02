// @vitest-environment jsdom
import { beforeEach, expect, test, vi } from "vitest";
import { present } from "../../extension/content/act/present.ts";
import { findOne } from "../../extension/content/locate/found.ts";
import { foundAhead, lookAheadTo } from "../../extension/content/locate/look-ahead.ts";

// Finding needs layout, which jsdom lacks.
vi.mock("../../extension/content/locate/found.ts", () => ({ findOne: vi.fn() }));
vi.stubGlobal("chrome", { dom: { openOrClosedShadowRoot: (element) => element.shadowRoot } });

const SAVE = { target: 'button"Save"', forInput: true };
const FOUND = { path: 'main/button"Save"' };

function answerAndLookAhead() {
  lookAheadTo(SAVE.target);
  for (const work of present.afterAnswer.splice(0)) work();
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.mocked(findOne).mockReturnValue(FOUND);
  document.body.innerHTML = "<div><button>Save</button></div>";
});

test("what was found ahead serves the next action, once", () => {
  answerAndLookAhead();
  expect([foundAhead(SAVE), foundAhead(SAVE)]).toEqual([FOUND, undefined]);
});

test.each([
  ["a twin is added", () => document.body.insertAdjacentHTML("beforeend", "<button>Save</button>")],
  ["a class changes", () => document.body.classList.toggle("busy")],
  ["a moment has passed", () => vi.advanceTimersByTime(11)],
])("it is not used once %s", (_what, change) => {
  answerAndLookAhead();
  change();
  expect(foundAhead(SAVE)).toBeUndefined();
});

test.each([{ target: 'button"Delete"' }, { forInput: false }, { allowInert: true }])(
  "it is not used for a query with %o",
  (difference) => {
    answerAndLookAhead();
    expect(foundAhead({ ...SAVE, ...difference })).toBeUndefined();
  },
);

test("a page with a shadow root is not looked at ahead", () => {
  document.querySelector("div").attachShadow({ mode: "open" });
  answerAndLookAhead();
  expect(foundAhead(SAVE)).toBeUndefined();
});

test("a target that cannot be looked up is left for its own action to report", () => {
  vi.mocked(findOne).mockImplementation(() => {
    throw new Error("Not a selector.");
  });
  answerAndLookAhead();
  expect(foundAhead(SAVE)).toBeUndefined();
});
