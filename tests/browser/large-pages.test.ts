// What is learned of a large page is reused from one look to the next, and must not hide a change.
import { beforeAll, test } from "vitest";
import { play, saying } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

const PROSE = `<p>${"<span>word</span> ".repeat(1500)}</p>`;

test("a twin in a closed root that the last click attached is seen", () =>
  play(rig, {
    page: `<button onclick="host.attachShadow({ mode: 'closed' }).innerHTML = '<button>Save</button>'">Open</button>
      <button onclick="log.push(1)">Save</button><div id="host">Loading</div>${PROSE}`,
    steps: `api.click('button"Open"'); api.click('button"Save"', { timeout_ms: 0 })`,
    record: { outcome: "ambiguous" },
    holds: ["log", []],
  }));

test.each([
  ["is added", "<i id=rival></i>", `rival.outerHTML = '<button id="rival">Go</button>'`],
  ["is shown", '<button id="rival" class="off">Go</button>', 'rival.className = ""'],
  ["has its label shown", '<button id="rival"><b class="off">Go</b></button>', 'rival.firstChild.className = ""'],
  ["is given the same value", '<input id="rival" type="button" value="Wait">', 'rival.value = "Go"'],
])("an index means the earlier twin that %s as the pointer arrives", (_how, rival, change) =>
  play(rig, {
    page: `<style>.off { display: none }</style>
      <div style="display: flex; flex-direction: column-reverse" onclick="log.push(event.target.closest('[id]').id)">
        ${rival}<button id="first">Go</button></div>${PROSE}
      <script>addEventListener("pointermove", () => { ${change} }, { once: true })</script>`,
    steps: `api.click('button"Go"[0]')`,
    holds: ["log", ["rival"]],
  }),
);

test("a target that a style sheet renames as the pointer arrives is not pressed", () =>
  play(rig, {
    page: `<style>#erase, :hover > #keep { display: none } :hover > #erase { display: inline }</style>
      <button style="width: 200px" onclick="log.push(1)"><span id="keep">Keep</span><span id="erase">Erase</span></button>${PROSE}`,
    steps: `api.click('button"Keep"[0]', { timeout_ms: 300 })`,
    record: { ok: false },
    holds: ["log", []],
  }));

test.each([
  ["a small dialog", ""],
  ["a large dialog", PROSE],
])("a path through %s finds its control, and refuses twins there", async (_size, filling) => {
  const page = (inside: string) => `<button onclick="log.push('page')">Save</button>${PROSE}
    <dialog open aria-label="Edit" style="top: 50px">${inside}${filling}</dialog>
    <dialog aria-label="Edit"><button onclick="log.push('closed')">Save</button></dialog>`;
  const save = `<button onclick="log.push('dialog')">Save</button>`;
  const steps = `api.click('dialog"Edit"/button"Save"', { timeout_ms: 0 })`;
  await play(rig, { page: page(save), steps, holds: ["log", ["dialog"]] });
  await play(rig, { page: page(save + save), steps, record: saying("ambiguous", "Save"), holds: ["log", []] });
});

test("a custom element that becomes a field takes its label", () =>
  play(rig, {
    page: `<label for="it">Volume</label><input aria-label="Other">
      <my-dial id="it" role="slider" tabindex="0" style="display: block; height: 30px" onclick="log.push(id)"></my-dial>
      <button onclick="customElements.define('my-dial', class extends HTMLElement { static formAssociated = true })">Load</button>
      <label for="note">Note</label><input id="note">`,
    steps: `api.focus('textbox"Note"'); api.click('button"Load"'); api.click('slider"Volume"', { timeout_ms: 0 })`,
    holds: ["log", ["it"]],
  }));
