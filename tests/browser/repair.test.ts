// A widget against a site that changes: it works or refuses, and says what to put in a lost target's place.
import fs from "node:fs";
import { applyPatch } from "diff";
import { beforeAll, expect, test } from "vitest";
import { CHANGES, keysWidget, pageAfter } from "../fixtures/teach/changing-site.ts";
import { type Rig, startAll } from "../support/rig.ts";
import { saveWidget } from "../support/widgets.ts";

let rig: Rig;
let file: string;

const TASKS = {
  add: { params: { label: "gamma", region: "us" }, touches: ["open", "label", "region", "writes", "add"] },
  remove: { params: { label: "beta" }, touches: ["delete"] },
};

async function release(script: string) {
  rig.routes["/keys"] = pageAfter(script);
  await rig.run('for (const { tab } of await api.tabs()) await api.close_tab(tab); await api.use_widget("keys")');
}

const attempt = (task: string) =>
  rig.run(`try { await api.transition("${task}", ${JSON.stringify(TASKS[task].params)}) }
    catch ({ code, message, replacements, diff }) { return { code, message, replacements, diff } }`);
const touched = async () => [...new Set(await rig.inPage("/keys", "touched"))];

beforeAll(async () => {
  rig = await startAll();
  file = saveWidget(rig.home, "keys.ts", keysWidget(rig.origin));
});

test(`over ${CHANGES.length} kinds of change it never acts wrongly, and nine first suggestions in ten are right`, async () => {
  const suggestions: { name: string; isRight: boolean; first: string }[] = [];
  for (const { name, task, script, moved, gone } of CHANGES) {
    await release(script);
    const error = await attempt(task);
    const { touches } = TASKS[task];
    const expected = gone ? [] : touches.slice(0, error ? touches.indexOf(moved) : undefined);
    expect({ name, touched: await touched() }).toEqual({ name, touched: expected });
    if (!moved && !gone) expect(error, name).toBeNull();
    if (gone) expect({ name, code: error.code, diff: error.diff }).toEqual({ name, code: "step_failed" });
    if (!error || gone) continue;
    const first = error.replacements?.[0]?.target;
    const isRight = await rig.run(`
      const meant = await api.one({ attr: { "data-truth": "${moved}" } });
      const suggested = await api.read(${JSON.stringify(first?.replaceAll("$label", "beta") ?? "main")});
      return suggested.uid === meant.uid`);
    suggestions.push({ name, isRight, first: first ?? `none, after: ${error.message}` });
  }
  const wrong = suggestions.filter(({ isRight }) => !isRight);
  expect(suggestions.length).toBeGreaterThanOrEqual(12);
  expect(wrong.length / suggestions.length, JSON.stringify(wrong)).toBeLessThanOrEqual(0.1);
}, 120_000);

test("check_widget finds a broken target without arguments or input, and `widgeon check` fails on it", async () => {
  await release('for (const each of deletes) each.textContent = "Revoke"');
  const check = await rig.run('return api.check_widget("keys")');
  expect(check).toMatchObject({ ok: false, live: { state: "Keys", found: 1, unreached: 4 } });
  expect(check.findings).toMatchObject([{ kind: "not_found", transition: "remove", step: 1 }]);
  expect(check.diff).toContain(`+    Step("click", 'row"$label"/button"Revoke"'`);
  expect(await touched()).toEqual([]);

  const { code, stdout } = await rig.cli(["check", "keys", "--live"]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining(check.diff) });
});

test("a repair is only offered, covers the steps still to come, and once made is approved afresh", async () => {
  await release('$("h2").textContent = "Add a deploy key"');
  const source = fs.readFileSync(file, "utf8");
  const { message, diff } = await attempt("add");
  expect(message).toContain(diff.trimEnd());
  expect(fs.readFileSync(file, "utf8")).toBe(source);

  fs.writeFileSync(file, applyPatch(source, diff));
  const prompts = rig.person.saw.length;
  await release('$("h2").textContent = "Add a deploy key"');
  expect(rig.person.saw).toHaveLength(prompts + 1);
  expect(await attempt("add")).toBeNull();
  expect(await rig.run('return api.check_widget("keys")')).toMatchObject({ ok: true, findings: [] });
});
