import { beforeAll, describe, expect, test } from "vitest";
import { play, type Scenario, saying } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

const TARGET = `api.find({ attr: { "data-testid": "it" } })`;
const select = (options) => `api.select(${TARGET}, ${JSON.stringify(options)})`;
const scenarios = (table: Record<string, Scenario>) =>
  test.each(Object.entries(table))("%s", (_name, scenario) => play(rig, scenario));

describe("a native select", () => {
  const page = (attributes = "") => `<select data-testid="it" aria-label="Size" ${attributes}>
    <option value="s">Small<option value="m">Medium<option value="l" disabled>Large
    <optgroup label="Old"><option value="x">Huge</optgroup><optgroup label="New"><option value="y">Huge</optgroup></select>`;
  const holds = (...values): Scenario["holds"] => ["$$('option:checked').map(({ value }) => value)", values];
  scenarios({
    "takes a label in any case, or a value": {
      page: page(`onchange="log.push(value)"`),
      steps: `${select({ label: "medium" })}; ${select({ value: "y" })}`,
      record: { outcome: "ok", synthetic: true },
      holds: ["log", ["m", "y"]],
    },
    "takes several": { page: page("multiple"), steps: select({ label: ["Small", "Medium"] }), holds: holds("s", "m") },
    "lists its options when none fits": {
      page: page(),
      steps: select({ label: "Tiny", timeout_ms: 0 }),
      record: saying("not_found", '"Medium"'),
      holds: holds("s"),
    },
    "refuses a label that two options have": {
      page: page(),
      steps: select({ label: "Huge" }),
      record: saying("ambiguous", '"x", "y"'),
      holds: holds("s"),
    },
    "refuses a disabled option": {
      page: page(),
      steps: select({ label: "Large", timeout_ms: 0 }),
      record: { outcome: "disabled" },
      holds: holds("s"),
    },
    "is rejected when a re-render puts the old choice back": {
      page: page(`onchange="outerHTML = outerHTML"`),
      steps: select({ label: "Medium" }),
      record: saying("rejected", '"Small"'),
      holds: holds("s"),
    },
    "may open a dialog": {
      page: page(`onchange="log.push(confirm('Sure?'))"`),
      steps: `${select({ label: "Medium" })}; api.dialog({ accept: true })`,
      holds: ["log", [true]],
    },
    "a field with suggestions takes the option's value": {
      page: `<input data-testid="it" list="l"><datalist id="l"><option value="NZ">New Zealand</datalist>`,
      steps: select({ label: "New Zealand" }),
      holds: ["$('input').value", "NZ"],
    },
  });
});

describe("a dropdown that the page draws", () => {
  const STYLE = `<style>ul { position: absolute; margin: 0; padding: 0; width: 200px; max-height: 120px; overflow: auto; background: white }
    li { display: block; height: 24px }</style>`;
  const TEAS = ["Green tea", "Green", "Black"];
  const rows = (labels, role = "option") => labels.map((label) => `<li role="${role}">${label}</li>`).join("");
  /** `onPick` runs with the row as `row`. */
  const dropdown = ({
    control = `role="combobox"`,
    list = rows(TEAS),
    onPick = "it.textContent = row.textContent; ul.hidden = true",
    more = "",
  }) =>
    `${STYLE}<main><div><button id="it" data-testid="it" ${control}>Green tea</button><ul id="ul" hidden>${list}</ul></div></main><script>
      onclick = ({ target }) => {
        const row = target.closest("ul li");
        if (target.id === "it") ul.hidden = !ul.hidden;
        else if (row) { log.push(row.textContent); ${onPick} }
      }; ${more}</script>`;
  const shows = (text): Scenario["holds"] => ["[it.textContent, ul.hidden]", [text, true]];

  scenarios({
    "an option that does not take is rejected, though the old choice holds its text": {
      page: dropdown({ onPick: "ul.hidden = true; row.ariaSelected = true" }),
      steps: select({ label: "Green" }),
      record: saying("rejected", "does not show"),
      holds: shows("Green tea"),
    },
    "a control that is drawn anew among look-alikes is found again, and read back": {
      page: dropdown({
        onPick: `ul.hidden = true; const old = $("button"); old.id = "old"; old.outerHTML = old.outerHTML.replace("old", "new") + "<button role=combobox>Black</button>"`,
      }),
      steps: select({ label: "Black" }),
      record: { outcome: "rejected" },
      holds: ["log", ["Black"]],
    },
    "a missing option lists the others, and the list is closed again": {
      page: dropdown({}),
      steps: select({ label: "White", timeout_ms: 300 }),
      record: saying("not_found", '"Black"'),
      holds: shows("Green tea"),
    },
    "one with no roles is not confused by the same text elsewhere, or in part of a row": {
      page: `<a href="#">Green</a>${dropdown({ control: "", list: "<li><b>Green</b> tea<li>Green<li>Black" })}`,
      steps: select({ label: "Green" }),
      holds: ["log", ["Green"]],
    },
    "one with no roles may be open already": {
      page: dropdown({ control: "", list: "<li>Green<li>Black", more: "ul.hidden = false" }),
      steps: select({ label: "Black" }),
      holds: shows("Black"),
    },
    "an option with a description is chosen by its first line, and may be shown in short": {
      page: dropdown({
        list: rows(["Kenya +254<div>Africa</div>"]),
        onPick: `it.textContent = "+254"; ul.hidden = true`,
      }),
      steps: select({ label: "Kenya +254" }),
      holds: shows("+254"),
    },
    "one of several keeps what was chosen, and is closed at the end": {
      page: dropdown({
        onPick: `row.ariaSelected = row.ariaSelected !== "true"`,
        more: `ul.ariaMultiSelectable = $("li").ariaSelected = true`,
      }),
      steps: select({ label: TEAS }),
      holds: ["[log, ul.hidden]", [["Green", "Black"], true]],
    },
    "a virtual list is scrolled to its option": {
      page: dropdown({
        list: `<div style="height: 7200px; position: relative"></div>`,
        more: `(ul.onscroll = () => {
          const first = Math.floor(ul.scrollTop / 24);
          ul.firstChild.innerHTML = Array.from({ length: 7 }, (_, at) =>
            '<li role="option" style="position: absolute; top: ' + (first + at) * 24 + 'px">Row ' + (first + at)).join("");
        })()`,
      }),
      steps: select({ label: "Row 87" }),
      holds: shows("Row 87"),
    },
    "a filter is typed into, and its late answer waited for": {
      page: `${STYLE}<div><input id="it" data-testid="it" role="combobox" aria-controls="ul"><ul id="ul"></ul></div><script>
        it.oninput = () => setTimeout(() => ul.innerHTML = '<li role="option">' + it.value + ' City<li role="option">' + it.value, 50);
        ul.onclick = ({ target }) => { log.push(it.value = target.textContent); ul.hidden = true }</script>`,
      steps: select({ label: "Quebec" }),
      holds: ["log", ["Quebec"]],
    },
    "two options with one label are ambiguous": {
      page: dropdown({ list: rows(["Black", "Black"]) }),
      steps: select({ label: "Black" }),
      record: { outcome: "ambiguous" },
      holds: ["log", []],
    },
  });
});

describe("a list that stays open, with only a mark to show the choice", () => {
  const OK = `<button onclick="commit(); it.textContent = saved; shut()">OK</button>`;
  /** The list is drawn anew from `saved` each time, unless it `keepsDraft`. */
  const picker = ({ footer = "", onTick = "", onShut = "", keepsDraft = false }) =>
    `<button id="it" data-testid="it" aria-controls="rows" aria-expanded="false">Fruit</button>
    <div id="box" role="dialog" style="position: absolute; background: white" hidden><div id="rows"></div>${footer}</div><script>
      saved = ["Apple"];
      const commit = () => (saved = $$("[aria-checked=true]").map((row) => row.textContent));
      const shut = () => { box.hidden = true; it.ariaExpanded = false; ${onShut} };
      it.onclick = () => {
        if (!(${keepsDraft} && rows.firstChild)) rows.innerHTML = ["Apple", "Pear"].map((name) =>
          '<div role="option" aria-checked="' + saved.includes(name) + '">' + name + "</div>").join("");
        box.hidden = false; it.ariaExpanded = true;
      };
      rows.onclick = ({ target }) => { target.ariaChecked = target.ariaChecked !== "true"; ${onTick} };
      onkeydown = ({ key }) => key === "Escape" && shut()</script>`;
  const PEAR = select({ label: "Pear" });
  const state = (saved: string[], isOpen: boolean): Scenario["holds"] => ["[saved, !box.hidden]", [saved, isOpen]];

  scenarios({
    "is left open, with its buttons named, if one of them may confirm it": {
      page: picker({ footer: `<button onclick="shut()">Cancel</button>${OK}` }),
      steps: PEAR,
      record: saying("unknown", '"Cancel", "OK"'),
      holds: state(["Apple"], true),
    },
    "is no success though it would keep the mark, and the last choice needed no click": {
      page: picker({ footer: OK, keepsDraft: true }),
      steps: select({ label: ["Pear", "Apple"] }),
      record: saying("unknown", '"OK"'),
      holds: state(["Apple"], true),
    },
    "is left open if what may confirm it only looks like a button": {
      page: picker({
        footer: `<span style="cursor: pointer">Apply</span> <a href="#">Done</a> <a href="/help">Help</a>`,
      }),
      steps: PEAR,
      record: saying("unknown", '"Apply", "Done".'),
      holds: state(["Apple"], true),
    },
    "is rejected if closing it drops the mark": {
      page: picker({ onShut: "rows.lastChild.ariaChecked = false" }),
      steps: PEAR,
      record: saying("rejected", "api.click"),
      holds: state(["Apple"], false),
    },
    "is rejected if the control showed the choice only until it closed": {
      page: picker({ footer: OK, onTick: `it.textContent = "Pear"`, onShut: `it.textContent = "Fruit"` }),
      steps: PEAR,
      record: saying("rejected", "api.click"),
      holds: state(["Apple"], false),
    },
    "notes its buttons if it was open already": {
      page: picker({ footer: OK }),
      steps: `api.click(${TARGET}); ${PEAR}`,
      record: { outcome: "ok", note: expect.stringContaining('"OK"') },
      holds: state(["Apple"], true),
    },
    "has taken a choice that it saves as it closes": {
      page: picker({ footer: "<button>Clear all</button>", onShut: "commit()" }),
      steps: PEAR,
      holds: state(["Apple", "Pear"], false),
    },
    "needs no button that only ticks or clears every option": {
      page: picker({ footer: "<button>Check all</button><button>None</button>", onTick: "commit()" }),
      steps: PEAR,
      holds: state(["Apple", "Pear"], false),
    },
    "is closed only once, since each closing may save": {
      page: picker({ onShut: "log.push('saved')" }),
      steps: PEAR,
      holds: ["log", ["saved"]],
    },
    "may close by itself a moment later": {
      page: picker({ footer: "<button>New fruit</button>", onTick: "commit(); setTimeout(shut, 200)" }),
      steps: PEAR,
      holds: state(["Apple", "Pear"], false),
    },
  });
});

describe("check and expand", () => {
  const check = (checked = true) => `api.check(${TARGET}, { checked: ${checked} })`;
  const box = (attributes) => `<input type="checkbox" data-testid="it" aria-label="Alerts" ${attributes}>`;
  scenarios({
    "a box is clicked only when it must change": {
      page: box(`onclick="log.push(checked)"`),
      steps: [check(), check(), check(false), check(false)].join(";"),
      holds: ["log", [true, false]],
    },
    "a row is pressed on its box": {
      page: `<div data-testid="it" onclick="log.push(event.target.localName)"><input type="checkbox"> Invoice 7</div>`,
      steps: check(),
      holds: ["log", ["input"]],
    },
    "a partly ticked box is unticked": {
      page: `${box("")}<script>$("input").indeterminate = true</script>`,
      steps: check(false),
      holds: ["[$('input').checked, $('input').indeterminate]", [false, false]],
    },
    "a box that its server sets back is rejected": {
      page: box(`onclick="fetch('/refused').then(() => checked = false)"`),
      steps: check(),
      record: saying("rejected", "not checked"),
      holds: ["$('input').checked", false],
    },
    "a radio cannot be unticked": {
      page: `<input type="radio" data-testid="it" checked>`,
      steps: check(false),
      record: saying("rejected", "another"),
      holds: ["$('input').checked", true],
    },
    "a disclosure is opened once, and closed by its summary": {
      page: `<details data-testid="it"><summary onclick="log.push(parentNode.open)">More</summary><p style="height: 200px">Text</details>`,
      steps: `api.expand(${TARGET}); api.expand(${TARGET}); api.expand(${TARGET}, { expanded: false })`,
      holds: ["log", [false, true]],
    },
    "a button with no state is not pressed": {
      page: `<button data-testid="it" onclick="log.push(1)">More</button>`,
      steps: `api.expand(${TARGET})`,
      record: saying("rejected", "api.click"),
      holds: ["log", []],
    },
  });
});

test.each([
  ["at rest", ""],
  ["straight after a click", `api.click('button"Edit"');`],
  ["straight after typing", `api.click('button"Edit"'); api.clear_and_type("textbox", "one");`],
])("a choice that the page sets back in a message to itself, as React does, is rejected %s", (_when, before) =>
  play(rig, {
    page: `<button>Edit</button><input>
      <select aria-label="Plan" onchange="channel.port2.postMessage(0)"><option>Free<option>Paid</select>
      <script>channel = new MessageChannel(); channel.port1.onmessage = () => ($("select").value = "Free")</script>`,
    steps: `${before} api.select('combobox"Plan"', { label: "Paid" })`,
    record: saying("rejected", "set it back"),
    holds: ["$('select').value", "Free"],
  }),
);

test("a choice that a shadow root around it sets back is rejected", () =>
  play(rig, {
    page: `<button>Edit</button><div id="host"><select aria-label="Plan"><option>Free<option>Paid</select></div><script>
      const channel = new MessageChannel();
      channel.port1.onmessage = () => ($("select").value = "Free");
      host.attachShadow({ mode: "open" }).innerHTML = "<slot></slot>";
      host.shadowRoot.addEventListener("change", () => channel.port2.postMessage(0))</script>`,
    steps: `api.click('button"Edit"'); api.select('combobox"Plan"', { label: "Paid" })`,
    record: saying("rejected", "set it back"),
    holds: ["$('select').value", "Free"],
  }));
