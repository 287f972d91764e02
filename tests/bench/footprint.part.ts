// What Widgeon costs while it does nothing: bytes put into a page, memory and CPU. It reads Linux's /proc.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { filesUnder, type Rig, startAll } from "../support/rig.ts";
import { PROJECT } from "./support/places.ts";
import { publish, verdict } from "./support/report.ts";

const SETTLE_MS = 10_000;
const WATCH_SECONDS = 10;
const MS_IN_A_TICK = 10;
/** An idle browser's own use varies by about this much. */
const NOISE_MS_A_SECOND = 5;

const rows = [];
let rig: Rig;

const proc = (pid: number, file: string) => fs.readFileSync(`/proc/${pid}/${file}`, "utf8");

function cpuMs(pid: number) {
  const [userTicks, systemTicks] = proc(pid, "stat").split(") ")[1].split(" ").slice(11);
  return (Number(userTicks) + Number(systemTicks)) * MS_IN_A_TICK;
}

/** The bridge is among the browser's descendants. */
function withDescendants(pid: number): number[] {
  const children = fs.readdirSync(`/proc/${pid}/task`).map((thread) => proc(pid, `task/${thread}/children`));
  return [pid, ...children.join(" ").split(" ").filter(Boolean).map(Number).flatMap(withDescendants)];
}

async function idleMsASecond() {
  rig.person.answer = null;
  await sleep(SETTLE_MS);
  const before = [rig.pid, ...withDescendants(rig.browser.process.pid)].map((pid) => ({ pid, ms: cpuMs(pid) }));
  await sleep(WATCH_SECONDS * 1000);
  const living = before.filter(({ pid }) => fs.existsSync(`/proc/${pid}`));
  return living.reduce((sum, { pid, ms }) => sum + cpuMs(pid) - ms, 0) / WATCH_SECONDS;
}

beforeAll(async () => {
  rig = await startAll();
  await rig.drive("console.html");
  const work = `for (let count = 0; count < 100; count++) { await api.click('button"Ping"'); await api.outline() }`;
  await rig.run(work);
  expect(await rig.inPage("console.html", "pings")).toBe(100);
});

afterAll(() => publish("benchmarks", "Footprint", [["What", "Measured", "Goal"], ...rows]));

test("content scripts", () => {
  const scripts = filesUnder(path.join(PROJECT, "dist/extension/content")).filter((file) => file.endsWith(".js"));
  const kilobytes = (files: string[]) =>
    Math.round(files.reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1000);
  const main = scripts.filter((file) => ["core.js", "main.js"].includes(path.basename(file)));
  const others = scripts
    .filter((file) => !main.includes(file))
    .map((file) => `${path.basename(file, ".js")} ${kilobytes([file])} KB`);
  rows.push(
    ["Content script", `${kilobytes(main)} KB`, verdict("60 KB", kilobytes(main) <= 60)],
    ["Scripts added on first use", others.join(", "), undefined],
  );
});

test("memory", () => {
  const megabytes = Math.round((Number(/VmRSS:\s*(\d+)/.exec(proc(rig.pid, "status"))[1]) * 1024) / 1e6);
  rows.push(["A session's resident memory", `${megabytes} MB`, verdict("120 MB", megabytes <= 120)]);
});

test("idle CPU", async () => {
  const withTab = await idleMsASecond();
  await rig.run("await api.close_tab()");
  const without = await idleMsASecond();
  const measured = `${withTab} ms a second; ${without} with the tab closed`;
  rows.push(["CPU with a granted tab idle", measured, verdict("none added", withTab - without <= NOISE_MS_A_SECOND)]);
});
