// The promises of paths and uids, checked on generated pages. The browser suite runs a few seeds, and apps many.
import * as fc from "fast-check";
import { expect } from "vitest";
import { GENERATED_PAGE, pageModel } from "./generated-pages.ts";
import type { Rig } from "./rig.ts";

const LIST = `
  const role = ["button", "link", "textbox", "checkbox", "heading", "clickable", "text", "row", "listitem", "region"];
  const refs = await api.search({ role, in_view: false, limit: 1000 });`;

/** Gives, for each target, the uid that it reads as now, or the code of the refusal. */
const readAll = (targets: string[]) => `
  return Promise.all(${JSON.stringify(targets)}.map((target) => api.read(target).then(({ uid }) => uid, ({ code }) => code)))`;

/** The page's own key of each control, by uid. */
const keysOf = (count: number) => `
  const keys = {};
  await Promise.all(Array.from({ length: ${count} }, async (_, key) => {
    const [ref] = await api.search({ attr: { "data-key": String(key) }, in_view: false });
    if (ref) keys[ref.uid] = key;
  }));
  return keys`;

async function forEachPage(rig: Rig, runs: number, check) {
  const inPage = await rig.open(GENERATED_PAGE);
  const property = fc.property(pageModel, fc.nat(1000), async (model, seed) => {
    await inPage(`history.pushState(0, "", "?" + Math.random()); page.render(${JSON.stringify(model)})`);
    await check(inPage, seed);
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: runs, endOnFailure: true });
}

export function pathsAndUidsResolve(rig: Rig, runs: number) {
  return forEachPage(rig, runs, async () => {
    const refs = await rig.run(`${LIST} return refs.map(({ uid, path }) => ({ uid, path }))`);
    const uids = refs.map(({ uid }) => uid);
    expect(new Set(uids).size).toBe(uids.length);
    expect(await rig.run(readAll(uids))).toEqual(uids);
    const read = await rig.run(readAll(refs.map(({ path }) => path)));
    expect(refs.filter(({ uid }, at) => read[at] !== uid)).toEqual([]);
    expect(refs.filter(({ uid, path }) => uid === path)).toEqual([]);
  });
}

export function wrappersChangeNoPath(rig: Rig, runs: number) {
  return forEachPage(rig, runs, async (inPage, seed) => {
    const paths = () => rig.run(`${LIST} return refs.map(({ path }) => path).sort()`);
    const before = await paths();
    await inPage(`page.wrap(${seed})`);
    expect(await paths()).toEqual(before);
  });
}

export async function uidsNeverMove(rig: Rig, runs: number) {
  let survivors = 0;
  await forEachPage(rig, runs, async (inPage, seed) => {
    const before = await rig.run(keysOf(await inPage("page.keyCount()")));
    await inPage(`page.shuffle(${seed})`);
    const uids = Object.keys(before);
    const read = await rig.run(readAll(uids));
    const after = await rig.run(keysOf(await inPage("page.keyCount()")));
    const resolved = uids.map((uid, at) => ({ uid, now: read[at] })).filter(({ now }) => now !== "stale");
    expect(resolved.filter(({ uid, now }) => after[now] !== before[uid])).toEqual([]);
    survivors += resolved.length;
  });
  expect(survivors).toBeGreaterThan(runs);
}
