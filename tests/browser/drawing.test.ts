// Chrome draws a background tab once a second unless it is made to, so each of these would take far too long.
import { beforeAll, expect, test } from "vitest";
import { expectAllOk } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

/** Quick clicks that use up the few frames that Chrome gives even to a tab that nobody sees. */
const WEAR_OUT = `for (let round = 0; round < 8; round++) {
  await api.click(round % 2 ? 'button"Idle"' : 'button"Rest"');
  await new Promise((resolve) => setTimeout(resolve, 10));
}`;
/** With no timer, which the action would notice and wait for. */
const LATER = "scheduler.postTask(step, { delay: 100 })";
const COUNT_DOWN = `<script>
  let left = 15;
  function step() {
    shown.textContent = --left;
    if (left > 0) requestAnimationFrame(step);
  }
</script>`;

async function openWith(onclick: string, more: string) {
  const inPage = await rig.open(`<button>Idle</button><button>Rest</button><button onclick="${onclick}">Go</button>
    <p id="shown">waiting</p>${more}`);
  await expectAllOk(rig, WEAR_OUT);
  return inPage;
}

test.each([
  ["starts with the click", "step()", COUNT_DOWN],
  ["starts a while after the click", LATER, COUNT_DOWN],
  [
    "changes nothing until its last frame",
    LATER,
    "<script>let left = 15; function step() { --left ? requestAnimationFrame(step) : (shown.textContent = 0) }</script>",
  ],
  [
    "is a row of transitions",
    "shown.style.opacity = 0.5",
    `<style>p { transition: opacity 1ms }</style><script>let left = 8;
      shown.ontransitionend = () => (--left ? (shown.style.opacity = left / 20) : (shown.textContent = 0))</script>`,
  ],
  [
    "is inside a shadow root",
    LATER,
    `<div id="host"></div><script>const root = host.attachShadow({ mode: "closed" }); let left = 15;
      function step() { root.textContent = --left; left ? requestAnimationFrame(step) : (shown.textContent = 0) }</script>`,
  ],
])("an animation that %s runs to its end with nobody looking", async (_when, onclick, more) => {
  const inPage = await openWith(onclick, more);
  await expectAllOk(rig, `api.click('button"Go"')`);
  await expect.poll(() => inPage("shown.textContent"), { timeout: 6000 }).toBe("0");
});

test("a run of quick actions does not keep a page from being drawn", async () => {
  const inPage = await openWith(LATER, COUNT_DOWN);
  const done = await rig.run(`api.click('button"Go"');
    for (let count = 0; count < 300; count++) api.click('button"Idle"');
    return (await api.drain()).ok`);
  expect([done, await inPage("shown.textContent")]).toEqual([301, "0"]);
});
