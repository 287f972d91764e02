// What a page does just after input must be over before the next look, the read-back or the record.
import { beforeAll, describe, expect, test } from "vitest";
import { expectAllOk, play, runChain, saying } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

/** React renders what an effect or a transition changes in messages to itself, and may take several. */
const LATER = `<script>
  function later(work, hops = 3) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (hops > 1 ? later(work, hops - 1) : work());
    port2.postMessage(0);
  }
</script>`;

describe("work that Chrome holds back until the next frame", () => {
  const LIST = `${LATER}<ul></ul><script>
    let page = 0;
    const deleted = [];
    function turn() {
      const row = document.createElement("li");
      row.innerHTML = "Page " + ++page + " <button>Delete</button>";
      row.lastChild.onclick = ((shown) => () => deleted.push(shown))(page);
      document.querySelector("ul").replaceChildren(row);
    }
    turn();
  </script>`;
  const NEXT = `api.click('button"Next"')`;
  const DELETE = `api.click('button"Delete"')`;
  const BY_MESSAGE = `<button onclick="later(turn)">Next</button>`;

  test.each([
    ["a message", BY_MESSAGE, NEXT],
    ["a message, when each click is awaited", BY_MESSAGE, `await ${NEXT}`],
    ["a message after a key", `<input onkeydown="later(turn)">`, `api.press("Enter", { target: "textbox" })`],
    ["a message after typing", `<input onkeyup="later(turn)">`, `api.type_text("textbox", "a")`],
    [
      "a dialog's close event",
      `<button onclick="ask.showModal()">Open</button>
        <dialog id="ask" onclose="turn()"><form method="dialog"><button>Next</button></form></dialog>`,
      `api.click('button"Open"'); ${NEXT}`,
    ],
    [
      "a change of fragment",
      `<button onclick="location.hash = page">Next</button><script>onhashchange = () => turn()</script>`,
      NEXT,
    ],
  ])("the next click meets the list that is drawn by %s", async (_how, control, step) => {
    const inPage = await rig.open(control + LIST);
    await expectAllOk(rig, `for (let round = 0; round < 6; round++) { ${step}; ${DELETE} }`);
    expect(await inPage("deleted")).toEqual([2, 3, 4, 5, 6, 7]);
  });

  test.each([
    ["a script", `await api.evaluate("code.textContent")`],
    ["a capture", `await api.reveal(await api.extract_secret("#code", { name: "code" }), { why: "compare it" })`],
  ])("%s reads what the click led to", async (_what, read) => {
    await rig.open(
      `${LATER}<button onclick="later(() => (code.textContent += 'x'))">Renew</button><p id="code">code-</p>`,
    );
    await rig.run(`await api.evaluate("1")`);
    for (const ending of ["x", "xx", "xxx"]) {
      expect(await rig.run(`api.click("button"); return ${read}`)).toBe(`code-${ending}`);
    }
  });

  test("text that the page corrects is rejected", () =>
    play(rig, {
      page: `${LATER}<input onkeydown="" oninput="later(() => (this.value = Math.min(this.value, 10)))">`,
      steps: `api.clear_and_type("textbox", "5"); api.clear_and_type("textbox", "25")`,
      record: saying("rejected", '"10"'),
      holds: ["$('input').value", "10"],
    }));

  test.each([
    ["text", "text", `api.clear_and_type('textbox"Field"', "25")`],
    ["a secret", "text", `api.clear_and_type('textbox"Field"', await api.extract_secret("code"))`],
    ["a date", "date", `api.clear_and_type('textbox"Field"', "2031-03-09")`],
    ["text by CSS", "text", `api.dom_fill("#f", "25")`],
  ])("%s that goes in with no key, and that the page empties, is rejected", (_what, type, step) =>
    play(rig, {
      page: `${LATER}<code>k9Zq7Lw2Xv8Rb4Tn6Ym1</code><button>Edit</button>
        <input id="f" aria-label="Field" type="${type}" oninput="later(() => (this.value = ''), 30)">`,
      steps: `await api.click("button"); ${step}`,
      record: saying("rejected", "did not take"),
      holds: ["f.value", ""],
    }),
  );

  test("a tick that the page takes back is rejected", () =>
    play(rig, {
      page: `${LATER}<button>Edit</button><input type="checkbox" onchange="later(() => (this.checked = false))">`,
      steps: `${`api.click("button");`.repeat(6)} api.check("checkbox")`,
      record: saying("rejected", "not checked"),
      holds: ["$('input').checked", false],
    }));

  test("a page that never runs out of work is still acted on", () =>
    play(rig, {
      page: `${LATER}<button onclick="log.push(1)">Add</button><script>later(() => {}, Infinity)</script>`,
      steps: `api.click("button"); api.click("button")`,
      holds: ["log", [1, 1]],
    }));
});

describe("what leaving the last field sets off", () => {
  const form = (onchange: string) => `<form><input name="zip" aria-label="Zip" onchange="${onchange}">
    <input id="street" aria-label="Street"><select id="size"><option>S<option>L</select>
    <input id="gift" type="checkbox" onchange="this.form.submit()"></form>`;
  const ZIP = `api.clear_and_type('textbox"Zip"', "12345");`;
  const STREET = `api.type_text('textbox"Street"', "Mill Lane")`;

  test.each([
    ["text", STREET, ["street.value", "Mill Lane"]],
    ["a choice", `api.select("combobox", { label: "L" })`, ["size.value", "L"]],
  ])("%s goes into the page that is loaded", (_what, step, holds) =>
    play(rig, { page: form("this.form.submit()"), steps: ZIP + step, holds }),
  );

  test("a tick that is lost as the page loads again is no success", () =>
    play(rig, {
      page: form(""),
      steps: `api.check("checkbox")`,
      record: saying("unknown", "not checked"),
      holds: ["gift.checked", false],
    }));

  test("a tick that the new page's script puts back a little later has taken", () =>
    play(rig, {
      page: `${form("")}<script>setTimeout(() => (gift.checked = location.search !== ""), 300)</script>`,
      steps: `api.check("checkbox")`,
      holds: ["gift.checked", true],
    }));

  test("a click on a label that loads the next question is not judged by that question", () =>
    play(rig, {
      page: `<form><label><input hidden type="radio" name="answer" onchange="form.submit()">Yes</label></form>`,
      steps: `api.click('radio"Yes"')`,
      holds: ["location.search", "?answer=on"],
    }));

  test("a choice is made among options that are drawn anew as the focus moves", () =>
    play(rig, {
      page: form("setTimeout(() => (document.querySelector('select').innerHTML = '<option>S<option>L'))"),
      steps: `${ZIP} api.select("combobox", { label: "L" })`,
      holds: ["size.value", "L"],
    }));

  test("an alert stops the next text before it is typed, and can be answered", async () => {
    const inPage = await rig.open(form("alert('Check the zip')"));
    expect((await runChain(rig, ZIP + STREET)).map(({ outcome }) => outcome)).toEqual(["ok", "dialog_open"]);
    // The chain's budget would go on waiting for keys that nobody sends.
    await expectAllOk(rig, `api.chain({ batch_ms: 8000 }); api.dialog({ accept: true }); ${STREET}`);
    expect(await inPage("street.value")).toBe("Mill Lane");
  });
});

test("an alert is reported however much changed before it", () =>
  play(rig, {
    page: `<button onclick="for (const row of $$('li')) row.className = 'busy'; $('p').textContent = 'Could not save'">
      Save</button><p role="alert"></p><ul>${"<li>Row".repeat(1000)}</ul>`,
    steps: `api.click("button")`,
    record: { outcome: "ok", alert: "Could not save" },
    holds: ["$$('.busy').length", 1000],
  }));

describe("code that a page fetches once it is parsed", () => {
  const lateCode = (name: string) => `<button>Add</button><img src="/never.png"><script>
    addEventListener("DOMContentLoaded", () =>
      document.head.append(Object.assign(document.createElement("script"), { src: "/${name}.js" })))</script>`;
  beforeAll(() => {
    const code = `$("button").onclick = () => log.push("added")`;
    rig.routes["/late.js"] = (_request, response) => setTimeout(() => response.end(code), 600);
    rig.routes["/never.js"] = rig.routes["/never.png"] = () => {};
  });

  test.each([
    `api.click("button")`,
    `api.press("Enter", { target: "button" })`,
    `api.dom_click("button")`,
    `api.reload(); api.click("button")`,
  ])("has run before %s", (steps) => play(rig, { page: lateCode("late"), steps, holds: ["log", ["added"]] }));

  test("is given up on if it never comes", () =>
    play(rig, {
      page: lateCode("never"),
      steps: `api.click("button")`,
      holds: ["document.readyState", "interactive"],
    }));
});
