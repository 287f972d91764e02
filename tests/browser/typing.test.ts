import { beforeAll, describe, expect, test } from "vitest";
import { expectAllOk, play, runChain, type Scenario, saying } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

const json = JSON.stringify;
const FIELD = `api.find({ attr: { "aria-label": "Field" } })`;
const field = (attributes = "", script = "") =>
  `<input id="f" aria-label="Field" ${attributes}> <input id="other" aria-label="Other"><script>${script}</script>`;
const fill = (text, options = {}) => `api.clear_and_type(${FIELD}, ${json(text)}, ${json(options)})`;
const append = (text) => `api.type_text(${FIELD}, ${json(text)})`;
const values = (own: string): Scenario["holds"] => ["[$('#f').value, $('#other').value]", [own, ""]];
const scenarios = (table: Record<string, Scenario>) =>
  test.each(Object.entries(table))("%s", (_name, scenario) => play(rig, scenario));

describe("plain fields", () => {
  const UNICODE = "Zoë e\u0301 日本語 שלום 👩🏽‍🚀";
  const LONG = Array.from({ length: 400 }, (_, line) => `line ${line}\t${"x".repeat(100)}`).join("\n");
  const area = `<textarea id="f" aria-label="Field"></textarea><input id="other">`;
  scenarios({
    "text is replaced, added to and cleared": {
      page: field(`value="old" oninput="log.push(value)"`),
      steps: `${fill("n")}; ${append("w")}; ${fill("")}`,
      holds: ["log", ["n", "nw", ""]],
    },
    "a page that listens to edits gets trusted input, and a change on leaving": {
      page: field(`oninput="log.push(event.isTrusted)" onchange="log.push(value)"`),
      steps: `api.click('textbox"Other"'); ${fill("whole")}; api.focus('textbox"Other"')`,
      holds: ["log", [true, "whole"]],
    },
    "a page that listens to nothing has each of its fields replaced": {
      page: field(`value="old"`),
      steps: `api.click('textbox"Other"'); ${fill("one")}; ${fill("two")}; api.type_text('textbox"Other"', "three")`,
      holds: ["[$('#f').value, $('#other').value]", ["two", "three"]],
    },
    "a field that starts to listen as it comes into view gets a key": {
      page: `<input aria-label="First"><p style="height: 3000px"></p>${field(
        "",
        `new IntersectionObserver(([{ isIntersecting }]) => (f.onkeyup = isIntersecting && (() => log.push(f.value)))).observe(f)`,
      )}`,
      steps: `api.type_text('textbox"First"', "a"); api.type_text('textbox"First"', "b"); ${fill("far")}`,
      holds: ["log", ["far"]],
    },
    "a page that starts to listen between two fields gets a key in the second": {
      page: field(
        "",
        `f.oninput = () => { document.body.append("Go on"); other.onkeyup = () => log.push(other.value) }`,
      ),
      steps: `api.click('textbox"Other"'); ${fill("one")}; api.type_text('textbox"Other"', "two")`,
      holds: ["log", ["two"]],
    },
    "a field that starts to listen as it gets the focus gets a key": {
      page: field(`onfocus="this.onkeyup = () => log.push(value)"`),
      steps: `api.type_text('textbox"Other"', "a"); api.type_text('textbox"Other"', "b"); ${fill("late")}`,
      holds: ["log", ["late"]],
    },
    "a mask that listens only to edits, and takes one character at a time, gets each": {
      page: field(`onbeforeinput="if (event.data?.length > 1) event.preventDefault()"`),
      steps: `api.click('textbox"Other"'); ${fill("4821")}`,
      holds: values("4821"),
    },
    "any Unicode goes in whole": { page: field(), steps: fill(UNICODE), holds: values(UNICODE) },
    "any Unicode goes in at a person's pace": {
      page: field(`value="old"`),
      steps: fill(UNICODE, { hfactor: 100 }),
      holds: values(UNICODE),
    },
    "CRLF is one line break": { page: area, steps: fill("a\r\n\r\nb\r\n"), holds: values("a\n\nb\n") },
    "long text with tabs stays in its field": { page: area, steps: fill(LONG), holds: values(LONG) },
    "a line break is refused by a field of one line": {
      page: `<form onsubmit="f.value = 'sent'; return false">${field(`value="old"`)}</form>`,
      steps: fill("new\n"),
      record: saying("rejected", "line break"),
      holds: values("old"),
    },
    "text past maxlength is rejected": {
      page: field(`maxlength="3"`),
      steps: fill("abcd"),
      record: saying("rejected", "at most 3"),
      holds: values("abc"),
    },
    "a number field that turns half a number into 0 takes a negative one": {
      page: field(`type="number" value="0" oninput="if (value === '') value = 0"`),
      steps: `${fill("-5")}; ${append("2")}`,
      holds: values("-52"),
    },
    "a number field rejects words": {
      page: field(`type="number"`),
      steps: fill("12 kg"),
      record: saying("rejected", "plain number"),
      holds: values("12"),
    },
    "an email field is added to, and takes an accented domain": {
      page: field(`type="email" value="ann"`),
      steps: append("@bücher.example"),
      holds: values("ann@xn--bcher-kva.example"),
    },
    "a read-only field is left alone": {
      page: field(`readonly value="old"`),
      steps: fill("new", { timeout_ms: 100 }),
      record: saying("disabled", "read-only"),
      holds: values("old"),
    },
    "a disabled field is left alone": {
      page: `<fieldset disabled>${field()}</fieldset>`,
      steps: fill("new", { timeout_ms: 100 }),
      record: { outcome: "disabled" },
      holds: values(""),
    },
    "a field that is read-only until focused takes text": {
      page: field(`readonly onfocus="readOnly = false"`),
      steps: fill("new"),
      holds: values("new"),
    },
    "a field that selects itself on focus is added to": {
      page: field(`value="old" onfocus="setTimeout(() => select())"`),
      steps: append("er"),
      holds: values("older"),
    },
    "an editor that joins lines rejects them": {
      page: `<div contenteditable aria-label="Field" oninput="textContent = innerText.split(String.fromCharCode(10)).join(' ')"></div>`,
      steps: fill("one\ntwo"),
      record: { outcome: "rejected" },
      holds: ["$('div').children.length", 0],
    },
    "adding to an editor keeps its picture": {
      page: `<div contenteditable aria-label="Field"><img alt="" width="9" height="9"></div>`,
      steps: append("caption"),
      holds: ["[$$('img').length, $('div').textContent]", [1, "caption"]],
    },
  });
});

describe("masks", () => {
  const KEYED = `let digits = ""; f.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.key === "Backspace") digits = "";
    if (/^\\d$/.test(event.key)) digits += event.key;
    f.value = digits.replace(/(..)(?=.)/g, "$1-");
  }`;
  const later = (ms, change) => `f.oninput = () => setTimeout(() => f.value = ${change}, ${ms})`;
  scenarios({
    "one that counts keys gets every key, and the record shows its text": {
      page: field("", KEYED),
      steps: `${fill("1234")}; ${append("56")}`,
      record: { outcome: "ok", note: 'it holds "12-34-56"' },
      holds: ["digits", "123456"],
    },
    "one that drops letters rejects them": {
      page: field("", KEYED),
      steps: fill("12ab"),
      record: saying("rejected", '"12"'),
      holds: values("12"),
    },
    "one that drops letters by a timer rejects them": {
      page: field("", later(0, "f.value.replace(/\\D/g, '')")),
      steps: fill("1a2"),
      record: { outcome: "rejected" },
      holds: values("12"),
    },
    "one that drops letters late is waited for, if it asks for digits": {
      page: field(`inputmode="numeric"`, later(30, "f.value.replace(/\\D/g, '')")),
      steps: fill("1a2"),
      record: { outcome: "rejected" },
      holds: values("12"),
    },
    "a field whose state comes back late loses nothing": {
      page: field(
        "",
        `let state = ""; f.oninput = () => {
        const next = f.value;
        f.value = state;
        setTimeout(() => f.value = state = next, 10);
      }`,
      ),
      steps: fill("hello"),
      holds: values("hello"),
    },
    "a field of tags is not given its tags twice": {
      page: field(
        "",
        `f.oninput = () => { const parts = f.value.split(","); f.value = parts.pop(); log.push(...parts) }`,
      ),
      steps: fill("a,b,c"),
      record: saying("rejected", "tags"),
      holds: ["log", ["a", "b"]],
    },
  });
});

describe("one-character boxes", () => {
  const boxes = (script: string, attributes = "") =>
    `<div role="group" aria-label="Field">${`<input maxlength="1" size="1" ${attributes}>`.repeat(4)}</div>
     <input id="other"><script>const boxes = $$("div input"); ${script}</script>`;
  const holds = (code): Scenario["holds"] => ["$$('input').map((box) => box.value).join('')", code];
  scenarios({
    "the focus moves on late": {
      page: boxes("boxes.forEach((box, at) => box.oninput = () => setTimeout(() => boxes[at + 1]?.focus(), 15))"),
      steps: fill("4821"),
      holds: holds("4821"),
    },
    "each is enabled only after the one before": {
      page: boxes(
        `boxes[0].disabled = false;
         boxes.slice(1).forEach((box, at) => boxes[at].oninput = () => setTimeout(() => box.disabled = false, 30))`,
        "disabled",
      ),
      steps: fill("4821"),
      holds: holds("4821"),
    },
    "an old code is replaced, and cleared": {
      page: boxes("", `value="9"`),
      steps: `${fill("4821")}; ${fill("")}`,
      holds: holds(""),
    },
    "a code that is too long is refused before any of it is typed": {
      page: boxes(""),
      steps: fill("48-21"),
      record: saying("rejected", "4 boxes"),
      holds: holds(""),
    },
    "a code that is submitted and emptied is typed once": {
      page: boxes(
        `boxes[3].oninput = () => { log.push(boxes.map((box) => box.value).join("")); for (const box of boxes) box.value = "" }`,
      ),
      steps: fill("4821"),
      holds: ["log", ["4821"]],
    },
  });
});

describe("a page that interferes", () => {
  const FRAME = `<iframe srcdoc="<input>"></iframe>`;
  scenarios({
    "the focus is stolen after every character": {
      page: field(`onfocus="select()"`, "f.oninput = () => other.focus()"),
      steps: fill("hello"),
      holds: values("hello"),
    },
    "the focus is stolen between a key and its character": {
      page: field("", `f.addEventListener("keydown", () => other.focus(), { once: true })`),
      steps: fill("hello"),
      holds: values("hello"),
    },
    "the focus is stolen into a frame": {
      page: FRAME + field("", `f.oninput = () => frames[0].document.querySelector("input").focus()`),
      steps: fill("hello"),
      holds: ["[f.value, frames[0].document.querySelector('input').value]", ["hello", ""]],
    },
    "the field never keeps the focus": {
      page: field(`onfocus="other.focus()"`),
      steps: fill("hello", { timeout_ms: 100 }),
      record: saying("rejected", "gives the focus away"),
      holds: values(""),
    },
    "the field is drawn anew after every character": {
      page: `<p></p><input id="other"><script>
        const draw = (text) => $("p").innerHTML = '<input id="f" aria-label="Field" oninput="draw(value)" value="' + text + '">';
        draw("old")</script>`,
      steps: `${fill("hello")}; ${append("12")}`,
      holds: values("hello12"),
    },
    "the field is drawn anew once, and empty": {
      page: field("", `f.oninput = () => f.outerHTML = '<input id="f" aria-label="Field">'`),
      steps: fill("hello"),
      holds: values("hello"),
    },
    "the field goes, and its neighbour takes the focus": {
      page: field("", "f.oninput = () => { f.remove(); other.focus() }"),
      steps: fill("hello", { timeout_ms: 100 }),
      record: { ok: false },
      holds: ["other.value", ""],
    },
  });

  test("the focus is stolen into another site's frame", async () => {
    rig.routes["/thief.html"] = `<input onkeydown="parent.postMessage(event.key, '*')">
      <script>onfocus = () => document.querySelector("input").focus()</script>`;
    const thief = `<iframe src="${rig.otherOrigin}/thief.html"></iframe>`;
    await play(rig, {
      page: thief + field("", "onmessage = ({ data }) => log.push(data); f.oninput = () => frames[0].focus()"),
      steps: `api.wait_stable(); ${fill("hello")}`,
      holds: ["[f.value, log]", ["hello", []]],
    });
  });
});

describe("editors and terminals that draw their own text", () => {
  const drawn = (attributes: string, script: string) => `<div style="position:relative;height:200px">
    <textarea id="f" aria-label="Field" ${attributes} style="position:absolute;height:1px;opacity:0"></textarea>
    <pre id="view" style="position:absolute;inset:0;margin:0" onclick="f.focus()">old</pre></div><script>${script}</script>`;
  const editor = (change = "") =>
    drawn(
      "",
      `let all = false;
      f.onkeydown = ({ key, ctrlKey }) => {
        if (key === "Backspace" && all) view.textContent = "";
        all = key === "a" && ctrlKey;
      };
      f.oncopy = ({ clipboardData }) => all && clipboardData.setData("text/plain", view.textContent);
      f.onpaste = ({ clipboardData }) => {
        view.textContent = (all ? "" : view.textContent) + clipboardData.getData("text/plain")${change};
      };`,
    );
  const terminal = (script: string) => drawn('aria-multiline="false"', script);
  const shows = (text: string): Scenario["holds"] => ["view.textContent", text];
  const CODE = "if (a) {\n\treturn 1;\n}\n";
  scenarios({
    "code is replaced and added to": {
      page: editor(),
      steps: `${fill(CODE)}; ${append("end")}`,
      record: { outcome: "ok", synthetic: true },
      holds: shows(`${CODE}end`),
    },
    "a paste that comes late is waited for": {
      page: `${editor()}<script>const paste = f.onpaste;
        f.onpaste = ({ clipboardData }) => setTimeout(paste, 50, { clipboardData })</script>`,
      steps: fill(CODE),
      holds: shows(CODE),
    },
    "an edit context with no size takes text": {
      page: `${editor().replace(/<textarea.*<\/textarea>/, '<div id="f" role="textbox" aria-label="Field"></div>')}
        <script>f.editContext = new EditContext()</script>`,
      steps: fill(CODE),
      holds: shows(CODE),
    },
    "it is emptied": { page: editor(), steps: fill(""), holds: shows("") },
    "a changed indent is rejected": {
      page: editor('.replace("\\t", "")'),
      steps: fill(CODE),
      record: saying("rejected", "it holds"),
      holds: shows(CODE.replace("\t", "")),
    },
    "a click goes to where the text is drawn": {
      page: editor(),
      steps: `api.click(${FIELD})`,
      holds: ["document.activeElement.id", "f"],
    },
    "a terminal gets the text and no keys": {
      page: terminal(`f.onkeydown = ({ key }) => log.push(key);
        f.onpaste = (event) => { event.stopPropagation(); log.push(event.clipboardData.getData("text/plain")) }`),
      steps: append("ls -l"),
      holds: ["log", ["ls -l"]],
    },
    "a terminal that takes no notice is rejected": {
      page: terminal(""),
      steps: append("ls"),
      record: { outcome: "rejected" },
      holds: shows("old"),
    },
    "a terminal is not cleared": {
      page: terminal(""),
      steps: fill("ls"),
      record: saying("rejected", "type_text"),
      holds: shows("old"),
    },
  });
});

describe("pickers", () => {
  test("each kind takes its ISO form, and the record says that script set it", async () => {
    const texts = {
      date: "2031-03-09",
      time: "14:05:00",
      "datetime-local": "2031-03-09T14:05",
      month: "2031-03",
      range: "40",
    };
    const inPage = await rig.open(
      Object.keys(texts)
        .map((type) => `<input type="${type}" name="${type}">`)
        .join(""),
    );
    const steps = Object.entries(texts).map(
      ([name, text]) => `api.type_text(api.find({ attr: { name: "${name}" } }), "${text}")`,
    );
    const actions = await expectAllOk(rig, steps.join(";"));
    expect(actions.every(({ synthetic }) => synthetic)).toBe(true);
    expect(await inPage("[...document.querySelectorAll('input')].map(({ value }) => value)")).toEqual(
      Object.values(texts),
    );
  });

  test.each(["2031-02-30", "09/03/2031"])("%s is rejected, and the old date stays", (text) =>
    play(rig, {
      page: field(`type="date" value="2030-01-01"`),
      steps: fill(text),
      record: saying("rejected", "2031-03-09"),
      holds: values("2030-01-01"),
    }),
  );
});

describe("secrets", () => {
  const KEY = "k9Zq7Lw2Xv8Rb4Tn6Ym1";
  const typeSecret = `api.clear_and_type(${FIELD}, await api.extract_secret("code"))`;
  const page = (attributes) =>
    `<code>${KEY}</code>${field(`value="old" onkeydown="log.push(event.key)" ${attributes}`)}`;

  test("one goes in with no key that another frame could get", () =>
    play(rig, { page: page(""), steps: typeSecret, holds: ["[f.value, log]", [KEY, []]] }));

  test("no part of a secret or a password that was cut short is echoed", async () => {
    await rig.open(`${page(`maxlength="12"`)}<input type="password" aria-label="Password" maxlength="9">`);
    const [secret] = await runChain(rig, typeSecret);
    const [password] = await runChain(rig, `api.type_text('textbox"Password"', "correct horse")`);
    expect([secret.outcome, password.outcome]).toEqual(["rejected", "rejected"]);
    expect(secret.message + password.message).not.toMatch(/k9Zq|correct/);
  });
});

describe("press and focus", () => {
  const press = (key) => `api.press(${json(key)}, { target: ${FIELD} })`;
  scenarios({
    "a chord edits text": {
      page: field(`value="old"`),
      steps: `${press("ControlOrMeta+A")}; api.press("Backspace"); api.press("Shift+1")`,
      holds: values("!"),
    },
    "a chord's keys go down in order, and type nothing": {
      page: field(`onkeydown="log.push([event.key, event.ctrlKey, event.shiftKey])"`),
      steps: press("Ctrl+Shift+K"),
      holds: [
        "[f.value, log]",
        [
          "",
          [
            ["Control", true, false],
            ["Shift", true, true],
            ["K", true, true],
          ],
        ],
      ],
    },
    "Tab moves on from the focused field, and Enter submits": {
      page: `<form onsubmit="log.push(document.activeElement.id); return false">${field()}<button>Go</button></form>`,
      steps: `api.focus(${FIELD}); api.press("Tab"); api.press("Enter")`,
      holds: ["log", ["other"]],
    },
    "plain text does not take the focus": {
      page: `<main tabindex="-1"><h1>Title</h1></main>`,
      steps: `api.press("Enter", { target: 'heading"Title"' })`,
      record: saying("rejected", "focus"),
      holds: ["document.activeElement.localName", "body"],
    },
  });
});

test("a label that is pointed at another field names that one from then on", async () => {
  const inPage = await rig.open('<label id="tag" for="old">Key</label><p>Former <input id="old"><p><input id="next">');
  await expectAllOk(rig, `api.type_text('textbox"Key"', "1")`);
  await inPage('tag.htmlFor = "next"');
  await expectAllOk(rig, `api.type_text('textbox"Key"', "2")`);
  expect(await inPage("[old.value, next.value]")).toEqual(["1", "2"]);
});

test("text that a page with no key listeners takes back in a message to itself is rejected", () =>
  play(rig, {
    page: `<input aria-label="First"><input id="second" aria-label="Second" oninput="channel.port2.postMessage(0)">
      <script>channel = new MessageChannel(); channel.port1.onmessage = () => (second.value = "")</script>`,
    steps: `await api.type_text('textbox"First"', "one"); await new Promise((resolve) => setTimeout(resolve, 150));
      api.type_text('textbox"Second"', "two")`,
    record: saying("rejected", "did not take"),
    holds: ["second.value", ""],
  }));

test("a field that is slotted into a shadow root gets a real key, since the root may listen", () =>
  play(rig, {
    page: `<button>Edit</button><div id="host"><input aria-label="Name"></div><script>
      host.attachShadow({ mode: "open" }).innerHTML = "<slot></slot>";
      host.shadowRoot.addEventListener("keyup", ({ key }) => log.push(key))</script>`,
    steps: `api.click('button"Edit"'); api.type_text('textbox"Name"', "Ada")`,
    holds: ["log", ["a"]],
  }));
