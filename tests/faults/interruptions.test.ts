// Something dies in the middle of a chain. No action here would ever time out, so only the fault can end it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluateIn } from "../../host/cli/browser/debugging-pipe.ts";
import { builtExtension } from "../../host/cli/browser/launch.ts";
import { findButton, openPanelInTab } from "../../host/cli/browser/panel.ts";
import { isRunning } from "../../host/local/endpoints.ts";
import { attachAgent, openBrowser, startWidgeon } from "../support/rig.ts";
import { allowingOnce, bridgesOf, PATIENCE, serveCheckout, workerOf } from "./stage.ts";

const PATIENT = "{ timeout_ms: 3_600_000 }";
const PAYING = `
  api.type_text('textbox"Amount"', "25", ${PATIENT});
  api.click('button"Pay"', ${PATIENT});
  api.click('button"Confirm"', ${PATIENT});
  return api.drain()`;
const WAITING = `
  await api.click('button"Check"');
  api.click('button"Later"', ${PATIENT});
  api.click('button"Confirm"', ${PATIENT});
  await api.write_file("queued", "");
  return api.drain()`;

const widgeon = startWidgeon({ config: (cwd) => ({ allow: { write: [cwd] } }) });
let chrome: Awaited<ReturnType<typeof openBrowser>>;
beforeAll(async () => {
  chrome = await openBrowser(widgeon, { panel: "none" });
});

async function startShopping({ onTestFinished }) {
  const [shop, agent] = await Promise.all([serveCheckout(), attachAgent(widgeon)]);
  onTestFinished(agent.detach);
  const drive = () => agent.run(`return api.drive("${shop.url}", { why: "pay a bill" })`);
  const { tab } = await allowingOnce(chrome.browser, drive);
  const check = () => agent.run(`return (await api.click('button"Check"')).outcome`);
  return { shop, agent, tab, drive, check };
}

const outcomesOf = ({ actions }) => actions.map(({ outcome }) => outcome);
const send = (method, params) => chrome.browser.pipe.send(method, params);

const faults = {
  "the bridge is killed": () => process.kill(bridgesOf(widgeon)[0].pid, "SIGKILL"),
  "the worker is ended": () => endWorker(chrome),
  "the tab is closed": async ({ url }) =>
    send("Target.closeTarget", { targetId: (await chrome.findTab(url)).targetId }),
  "the tab's process is killed": () => killRenderers(chrome, { ofExtension: false }),
  "the extension is reloaded": () => send("Extensions.loadUnpacked", { path: builtExtension }),
  "the browser is killed": async () => {
    chrome.browser.process.kill("SIGKILL");
    await once(chrome.browser.process, "exit");
  },
};

/** What it takes to carry on. Only a new extension or browser has forgotten the session, and so asks again. */
const recoveries = {
  "the bridge is killed": () => {},
  "the worker is ended": () => {},
  "the tab is closed": ({ drive }) => drive(),
  "the tab's process is killed": ({ agent }) => agent.run("await api.reload()"),
  "the extension is reloaded": ({ drive }) => allowingOnce(chrome.browser, drive),
  "the browser is killed": async ({ drive }) => {
    chrome = await openBrowser(widgeon, { panel: "none", profile: chrome.profile });
    await allowingOnce(chrome.browser, drive);
  },
};

async function endWorker(opened) {
  await opened.browser.pipe.send("Target.closeTarget", { targetId: (await workerOf(opened)).targetId });
}

async function killRenderers({ browser }, { ofExtension }) {
  const { processInfo } = await browser.pipe.send("SystemInfo.getProcessInfo");
  for (const { id } of processInfo.filter(({ type }) => type === "renderer")) {
    const args = execFileSync("ps", ["-ww", "-o", "args=", "-p", id]);
    if (args.includes("--extension-process") === ofExtension) process.kill(id, "SIGKILL");
  }
}

describe.each(Object.keys(faults))("when %s", (fault) => {
  test("a click under way is reported truthfully and never repeated, and the next call works", async (context) => {
    const scene = await startShopping(context);
    const { shop, agent, check } = scene;
    const report = agent.run(PAYING);
    await shop.paying();
    await faults[fault](shop);
    // The click was seen to arrive, and may itself have closed the tab, as a popup's last button does.
    const rest =
      fault === "the tab is closed" ? ["ok", "not_found"] : ["unknown", expect.toBeOneOf(["unknown", "skipped"])];
    expect(outcomesOf(await report)).toEqual(["ok", ...rest]);

    shop.release();
    await recoveries[fault](scene);
    expect(await check()).toBe("ok");
    expect(shop.submitted).toEqual(["pay", "check"]);
  });

  test("a click that waits for its target fails, and does not happen later", async (context) => {
    const scene = await startShopping(context);
    const { shop, agent, check } = scene;
    const sign = path.join(widgeon.cwd, "queued");
    fs.rmSync(sign, { force: true });
    const report = agent.run(WAITING);
    await expect.poll(() => fs.existsSync(sign), PATIENCE).toBe(true);
    await faults[fault](shop);
    expect((await report).actions.map(({ ok }) => ok)).toEqual([true, false, false]);

    await recoveries[fault](scene);
    await revealLater(shop);
    expect(await check()).toBe("ok");
    expect(shop.submitted).toEqual(["check", "check"]);
  });
});

async function revealLater({ url }) {
  for (const { targetId } of (await chrome.targets()).filter((target) => target.url === url)) {
    await evaluateIn(await chrome.browser.pipe.attach(targetId), "later.hidden = false");
  }
}

describe.each([
  ["hangs up", (agent) => agent.detach()],
  ["is killed with its server", (agent) => process.kill(agent.pid, "SIGKILL")],
])("when the MCP client %s", (_how, drop) => {
  test("the rest of its chain is dropped, its tab stays open, and the next agent works", async (context) => {
    const { shop, agent } = await startShopping(context);
    const dropped = agent.run(PAYING).catch(() => undefined);
    await shop.paying();
    await drop(agent);
    await dropped;

    const next = await startShopping(context);
    shop.release();
    expect(await next.check()).toBe("ok");
    expect(await chrome.inPage(shop.url, 'document.querySelector("input").value')).toBe("25");
    expect(shop.submitted).toEqual(["pay"]);
  });

  test("its prompt is withdrawn", async () => {
    const agent = await attachAgent(widgeon);
    const { panel, targetId } = await openPanelInTab(chrome.browser);
    const dropped = agent.exec('await api.drive("http://localhost:4100", { why: "look" })').catch(() => undefined);
    await expect.poll(() => findButton(panel, "Deny"), PATIENCE).toBeTruthy();
    await drop(agent);
    await dropped;
    await expect.poll(() => evaluateIn(panel, "document.body.innerText"), PATIENCE).not.toContain("Deny");
    await send("Target.closeTarget", { targetId });
  });
});

test("every kind of read in a crashed tab says so", async (context) => {
  const { agent, check } = await startShopping(context);
  expect(await check()).toBe("ok");
  await faults["the tab's process is killed"]();
  await expect.poll(() => agent.errorOf("api.outline()"), PATIENCE).not.toBeNull();
  for (const read of ["outline()", "digest()", "screenshot()", "get_state()"]) {
    expect((await agent.errorOf(`api.${read}`)).message, read).toMatch(/crashed.*api\.reload/);
  }
});

test("a mistaken action stops its chain even while the link is being made again", async (context) => {
  const { shop, agent } = await startShopping(context);
  const [{ pid }] = bridgesOf(widgeon);
  process.kill(pid, "SIGKILL");
  await expect.poll(() => isRunning(pid), { interval: 1 }).toBe(false);
  expect(await agent.exec(`api.type_text("Amount", "25"); api.click('button"Confirm"')`)).toContain("1 skipped");
  expect(shop.submitted).toEqual([]);
});

test.each([
  ["is ended", endWorker],
  ["loses its process", (quiet) => killRenderers(quiet, { ofExtension: true })],
])("a worker that %s, with no page or panel to wake it, is back before the slow alarm", async (_how, kill) => {
  const alone = startWidgeon();
  const [quiet, agent] = await Promise.all([openBrowser(alone, { panel: "none" }), attachAgent(alone)]);
  expect(await agent.run("return api.tabs()")).toEqual([]);
  const [{ pid }] = bridgesOf(alone);
  await kill(quiet);
  const newBridges = () => bridgesOf(alone).filter((bridge) => bridge.pid !== pid);
  await expect.poll(newBridges, { ...PATIENCE, timeout: 15_000 }).toHaveLength(1);
  expect(await agent.run("return api.tabs()")).toEqual([]);
});
