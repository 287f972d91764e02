// One call of each verb, and how to tell that it worked.
import type { Call } from "./doors.ts";

export interface VerbCase {
  /** For a second use of a verb. */
  label?: string;
  /** Calls that set the scene, and that clear it. Neither is timed. */
  before?: Call[];
  after?: Call[];
  call: Call;
  /** An expression that must then be true in the page. */
  proof?: string;
  /** What the answer must hold. */
  shows?: RegExp;
}

const PING = 'button"Ping"';
const NAME = 'textbox"Name"';
const ASK: Call = ["click", 'button"Ask"'];
const WHY = { why: "time the verbs" };
const typed = 'byId("name").value === "Ada Lovelace"';

/** For the workbench page at `url`. */
export const pageCases = (url: string): VerbCase[] => [
  { call: ["click", PING], proof: 'saw.has("click ping")' },
  { label: "click, like", call: ["click", { $find: { like: "ping" } }], proof: 'saw.has("click ping")' },
  {
    label: "click, in a row",
    call: ["click", 'row"key-7"/button"Delete"'],
    proof: 'document.activeElement.closest("tr").rowIndex === 8',
  },
  { call: ["double_click", PING], proof: 'saw.has("dblclick ping")' },
  { before: [["hover", NAME]], call: ["hover", PING], proof: 'byId("ping").matches(":hover")' },
  { call: ["focus", NAME], proof: 'document.activeElement.id === "name"' },
  { call: ["scroll_to", 'button"Last"'], proof: 'byId("last").getBoundingClientRect().top < innerHeight' },
  { call: ["scroll"], proof: "scrollY > 0" },
  { call: ["type_text", NAME, "Ada Lovelace"], proof: typed },
  { call: ["clear_and_type", NAME, "Ada Lovelace"], proof: typed },
  { call: ["select", 'combobox"Plan"', { label: "Team" }], proof: 'byId("plan").value === "Team"' },
  { call: ["check", 'checkbox"Agree"'], proof: 'byId("agree").checked' },
  { call: ["expand", 'button"More"'], proof: 'byId("more").open' },
  { call: ["press", "Escape"], proof: 'saw.has("keydown Escape")' },
  { call: ["drag", "@card", "@bin"], proof: 'saw.has("drop bin")' },
  { before: [ASK], call: ["dialog", { accept: true }], proof: "answer" },
  { call: ["dom_click", "#ping"], proof: 'saw.has("click ping")' },
  { call: ["dom_fill", "#name", "Ada Lovelace"], proof: typed },
  { call: ["wait_for", PING], shows: /Ping/ },
  { call: ["wait_for_element", "#ping"], shows: /ok/ },
  { call: ["wait_stable"], shows: /ok/ },
  { call: ["search", { like: "ping" }], shows: /Ping/ },
  { call: ["one", { role: "link", text_exact: "key-7" }], shows: /key-7/ },
  { call: ["outline"], shows: /Workbench/ },
  { call: ["snapshot"], shows: /Ping/ },
  { call: ["digest"], shows: /Workbench/ },
  { call: ["read", 'row"key-7"'], shows: /today/ },
  { call: ["table", 'table"Keys"'], shows: /key-7/ },
  { call: ["get_state"], shows: /Workbench/ },
  { call: ["screenshot"], shows: /image/i },
  { call: ["evaluate", "document.title"], shows: /Workbench/ },
  { call: ["extract_secret", "#code"], shows: /\{\{secret:/ },
  { call: ["reload"], proof: "!isMarked" },
  { call: ["navigate", url], proof: "!isMarked" },
  { before: [["navigate", "/plain.html"]], call: ["back"], proof: 'document.title === "Workbench"' },
  { call: ["drive", `${url}-again`, WHY], shows: /Workbench/, after: [["close_tab"]] },
];

/** Verbs whose work does not depend on the page's size. `origin` serves `plain.html` and the widget named `bench`. */
export const otherCases = (origin: string): VerbCase[] => [
  { before: [["drive", `${origin}/plain.html`, WHY]], call: ["close_tab"], shows: /closed/ },
  { call: ["tabs"], shows: /Workbench/ },
  { call: ["browsers"], shows: /label/ },
  { before: [["evaluate", "console.log('logged')"]], call: ["console_log"], shows: /logged/ },
  { before: [["evaluate", "fetch('/plain.html').then(() => 1)"]], call: ["network_log"], shows: /plain/ },
  { before: [["drain"], ["wait_stable"]], call: ["drain"], shows: /ok/ },
  { call: ["widgets"], shows: /gitea/ },
  { call: ["use_widget", "bench"], shows: /ping/, after: [["close_tab"]] },
  ...[
    { call: ["here"], shows: /Bench/ },
    { call: ["transition", "ping"], shows: /Bench/ },
    { call: ["observe", "title"], shows: /Workbench/ },
  ].map((each): VerbCase => ({ ...each, before: [["use_widget", "bench"]], after: [["close_tab"]] })),
  { call: ["write_file", "notes.txt", "one\n"], shows: /Wrote 4 bytes/ },
  ...[
    { call: ["edit_file", "notes.txt", "one", "two"], shows: /Replaced 1/ },
    { call: ["read_file", "notes.txt"], shows: /one/ },
    { call: ["glob", "*.txt"], shows: /notes/ },
    { call: ["grep", "one"], shows: /notes/ },
    { call: ["ls"], shows: /notes/ },
  ].map((each): VerbCase => ({ ...each, before: [["write_file", "notes.txt", "one\n"]] })),
  { call: ["cd", "."], shows: /\// },
  { call: ["bash", "echo done"], shows: /done/ },
  ...[
    {
      call: ["xylon_get_diff", ".", { path: "draft.txt" }],
      shows: /\+draft/,
      after: [["xylon_revert", ".", { path: "draft.txt" }]],
    },
    { call: ["xylon_revert", ".", { path: "draft.txt" }], shows: /Reverted 1/ },
  ].map((each): VerbCase => ({ ...each, before: [["write_file", "draft.txt", "draft\n"]] })),
  { call: ["handoff", "Rotated the keys"], shows: /session/ },
  { before: [["handoff", "Rotated the keys"]], call: ["xylon_search", "rotated"], shows: /session/ },
  { call: ["xylon_list_trees"], shows: /working/ },
  { call: ["xylon_get_node"], shows: /session/ },
  { call: ["xylon_read_turns"], shows: /turn/ },
  { call: ["xylon_read_messages", ".", { limit: 20 }], shows: /exec/ },
];

export const benchWidget = (url: string) => `
import { Observation, PageState, Registry, Step, Transition } from "widgeon/widget";
const registry = Registry({ description: "The workbench", origins: ["${new URL(url).origin}"] });
registry.add(PageState("Bench", {
  entry: "${url}",
  observations: [Observation("title", { selector: "h1" })],
  transitions: [Transition("ping", [Step("click", '${PING}')], { to: "Bench", expect: '${PING}' })],
}));
export default registry;`;

/** For any page of Python's documentation. */
export const realPageCases: VerbCase[] = [
  { call: ["outline"], shows: /Quick search/ },
  { call: ["snapshot"], shows: /link/ },
  { call: ["digest"], shows: /Python/ },
  { call: ["search", { like: "python software foundation", in_view: false }], shows: /Foundation/ },
  { call: ["screenshot"], shows: /image/i },
  { call: ["hover", 'link"Sphinx"'], proof: `document.querySelector("a:hover").text === "Sphinx"` },
  { call: ["click", 'textbox"Quick search"[1]'], proof: 'document.activeElement.name === "q"' },
  { call: ["clear_and_type", 'textbox"Quick search"[0]', "zip"], proof: 'document.activeElement.value === "zip"' },
];
