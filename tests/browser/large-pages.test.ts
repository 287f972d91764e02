// What is learned of a large page is reused from one look to the next, and must not hide a change.
import { beforeAll, test } from "vitest";
import { play, saying } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

const PROSE = `<p>${"<span>word</span> ".repeat(1500)}</p>`;
const revealing = (mode: string) => `<button onclick="reveal()">Reveal</button><script>
  function reveal() {
    const root = $("#host").attachShadow({ mode: "${mode}" });
    root.innerHTML = "<button>Inside</button>";
    root.firstChild.onclick = () => log.push("inside");
  }</script>${PROSE}`;

test.each([
  ["an open root on an element with contents", "open", '<div id="host">Loading</div>', 0],
  ["a closed root on an empty element", "closed", '<div id="host"></div>', 0],
  ["a closed root on a custom element", "closed", '<my-panel id="host">Loading</my-panel>', 0],
  ["a closed root on an element with contents", "closed", '<div id="host">Loading</div>', 5000],
])("a control is found in %s, attached a moment ago", (_kind, mode, host, timeout) =>
  play(rig, {
    page: host + revealing(mode),
    steps: `api.click('button"Reveal"'); api.click('button"Inside"', { timeout_ms: ${timeout} })`,
    holds: ["log", ["inside"]],
  }),
);

test("a twin that comes before the target as the pointer arrives is the one that its index then means", () =>
  play(rig, {
    page: `<div style="display: flex; flex-direction: column-reverse; justify-content: start">
        <button id="old" onclick="log.push(id)">Go</button></div>${PROSE}
      <script>
        addEventListener("pointermove", () => old.before(Object.assign(old.cloneNode(true), { id: "new" })), { once: true });
      </script>`,
    steps: `api.click('button"Go"[0]')`,
    holds: ["log", ["new"]],
  }));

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
