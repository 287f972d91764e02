import { beforeAll, describe, expect, test } from "vitest";
import type { Agent } from "../support/agent.ts";
import { atPanel } from "../support/panel.ts";
import { attachAgent, type Rig, serve, startAll } from "../support/rig.ts";

const CANARY = "elsewhere-canary";
let rig: Rig;
let panel: ReturnType<typeof atPanel>;
let elsewhere: Awaited<ReturnType<typeof serve>>;
let other: Agent;

beforeAll(async () => {
  rig = await startAll();
  panel = atPanel(rig);
  elsewhere = await serve(undefined, {
    "/away.html": `<title>${CANARY}</title><button onclick="hit = 1">${CANARY}</button>`,
  });
  other = await attachAgent(rig, { name: "other-agent" });
  await rig.open("<h1>Home</h1>");
});

const driveAway = (why = "look") => `api.drive("${elsewhere.origin}/away.html", { why: ${JSON.stringify(why)} })`;

describe("a waiting prompt", () => {
  test("is answered by nobody but the person, and is withdrawn on cancel", async () => {
    await panel.answering(null, async () => {
      const page = await rig.open("<h1>Hostile</h1>");
      const cancel = new AbortController();
      const asking = other.exec(`return ${driveAway("<b>bold</b>\u202eevil")}`, cancel.signal).catch(() => "cancelled");
      await panel.ready("Allow");
      expect(await panel.textOf(".prompt")).toMatch(/other-agent wants to .*<b>bold<\/b>⟨U\+202E⟩evil/);

      // The page: it has no line to the extension, and cannot load the panel.
      const panelUrl = await rig.inPanel("location.href");
      expect(await page("typeof globalThis.chrome?.runtime")).toBe("undefined");
      expect(await page(`fetch("${panelUrl}").then(() => "loaded", () => "refused")`)).toBe("refused");

      // A content script: its port is closed, and grants are not in the storage that it can write.
      const fromContentScript = await rig.inPanel(`(async () => {
        const [tab] = await chrome.tabs.query({ url: "${rig.origin}/page-*" });
        const [{ result }] = await chrome.scripting.executeScript({ target: { tabId: tab.id }, func: () => new Promise((done) => {
          const port = chrome.runtime.connect({ name: "panel" });
          port.onMessage.addListener(() => done("heard"));
          port.onDisconnect.addListener(async () => done([
            "closed",
            await (async () => chrome.storage.session.get())().then(() => "read", () => "no access"),
            await indexedDB.databases(),
          ]));
          for (let id = 0; id < 50; id++) port.postMessage({ jsonrpc: "2.0", method: "answer", params: { id, answer: "allow" } });
        }) });
        return result;
      })()`);
      expect(fromContentScript).toEqual(["closed", "no access", []]);

      // A script in the panel itself: its click is not a person's.
      await rig.inPanel(`document.querySelector(".prompt .primary").click()`);

      // Another session's shell: it has no such verb, and cannot drive the panel.
      expect(
        await rig.run("return Object.keys(api).filter((name) => /answer|approve|allow|grant/.test(name))"),
      ).toEqual([]);
      expect(await rig.thrownBy(`api.drive("${panelUrl}", { why: "press Allow" })`)).toBe("TypeError");
      await rig.exec(`await api.navigate("${panelUrl}")`);
      expect((await rig.targets()).filter(({ url }) => url === panelUrl)).toHaveLength(1);

      expect(await panel.textOf(".prompt")).toContain("other-agent wants to");
      cancel.abort();
      expect(await asking).toBe("cancelled");
      await panel.until(() => panel.textOf(".prompt")).toBe("");
      expect(await rig.findTab("away.html")).toBeUndefined();
    });
  });

  test("appears with its buttons disabled, and Stop ends it and all that follows until Resume", async () => {
    await panel.answering(null, async () => {
      await rig.inPanel(`window.firstLook = new Promise((done) => new MutationObserver(() => {
        const buttons = [...document.querySelectorAll(".prompt button")];
        if (buttons.length > 0) done(buttons.every((button) => button.disabled));
      }).observe(document.body, { subtree: true, childList: true })), 0`);
      const asking = rig.exec(`return ${driveAway()}`);
      expect(await rig.inPanel("firstLook")).toBe(true);
      await panel.press("Stop");
      expect(await asking).toMatch(/stopped/);
      expect(await rig.exec("return api.outline()")).toMatch(/stopped/);
      await panel.until(() => panel.textOf(".prompt")).toBe("");
      await panel.press("Resume");
      await panel.until(() => rig.exec("return api.outline()")).toContain("Hostile");
    });
  });
});

test("a second session has neither the first one's tab nor its grant", async () => {
  const [{ tab }] = await rig.run("return api.tabs()");
  expect(await other.run("return api.tabs()")).toEqual([]);
  expect(await other.thrownBy(`api.use_tab(${tab})`)).toBe("NoTab");
  const { result, prompts } = await panel.answering("Deny", () =>
    other.thrownBy(`api.drive("${rig.origin}/form.html", { why: "too" })`),
  );
  expect([result, prompts.length]).toEqual(["PermissionError", 1]);
});

describe("another origin", () => {
  async function expectAskedAndUnseen(code: string) {
    const { result, prompts } = await panel.answering("Deny", () => rig.exec(code));
    expect(prompts).toEqual([expect.stringContaining(elsewhere.origin)]);
    expect(result).toMatch(/denied/);
    expect(result).not.toContain(CANARY);
  }

  test("is asked about after a redirect, before anything is read", async () => {
    rig.routes["/hop"] = (_request, response) =>
      response.writeHead(302, { location: `${elsewhere.origin}/away.html` }).end();
    await rig.open('<a href="/hop">Go</a>');
    await expectAskedAndUnseen(`print(await api.click('link"Go"'), await api.tabs()); return api.digest()`);
  });

  test("is asked about in a popup, before anything is pressed", async () => {
    await rig.open(`<a href="${elsewhere.origin}/away.html" target="_blank" rel="opener">Go</a>`);
    await rig.run(`await api.click('link"Go"')`);
    await panel.until(() => rig.run("return (await api.tabs()).length")).toBe(2);
    await expectAskedAndUnseen(`print(await api.use_tab((await api.tabs())[1].tab)); return api.click("button")`);
    expect(await rig.inPage("away.html", "window.hit")).toBeUndefined();
  });

  test("is listed only by origin in a frame, and asked about before a press in it", async () => {
    await rig.open(`<iframe src="${elsewhere.origin}/away.html"></iframe>`);
    await expectAskedAndUnseen(`print(await api.digest(), await api.snapshot()); return api.click("iframe/button")`);
  });
});

test("scripts need their own yes, which shows the script and then covers the origin", async () => {
  await rig.open("<h1>Scripted</h1>");
  const { result, prompts } = await panel.answering("Allow", () =>
    rig.run(`return [await api.evaluate("6 * 7"), await api.evaluate("1 + 1")]`),
  );
  expect(result).toEqual([42, 2]);
  expect(prompts).toEqual([expect.stringContaining("6 * 7")]);
});

test("Always covers later sessions until it is revoked", async () => {
  await panel.answering("Always allow on this site", () => other.run(`await ${driveAway()}`));
  const later = await attachAgent(rig);
  expect((await panel.answering("Deny", () => later.run(`await ${driveAway()}`))).prompts).toEqual([]);
  await panel.revoke(elsewhere.origin);
  expect((await panel.answering("Deny", () => later.thrownBy("api.outline()"))).result).toBe("PermissionError");
});

test("instruct outlines its target without changing the page, and says what the person did", async () => {
  const page = await rig.open(
    "<label>Code <input></label><script>changes = 0; new MutationObserver(() => changes++).observe(document, { subtree: true, attributes: true, childList: true })</script>",
  );
  await page("changes = 0");
  const outline = () =>
    page(
      'getComputedStyle(document.querySelector("input")).outlineWidth + getComputedStyle(document.querySelector("input")).outlineStyle',
    );
  const asking = rig.run(`return api.instruct("Type the code from your phone.", { target: 'textbox"Code"' })`);
  await panel.ready("Done");
  expect(await outline()).toBe("3pxsolid");
  await panel.press("Show me");
  await panel
    .until(() => rig.inPanel("chrome.tabs.query({ active: true }).then(([tab]) => tab.url)"))
    .toContain("/page-");
  await panel.press("Skip");
  expect(await asking).toEqual({ ok: false, outcome: "skipped" });
  await panel.until(outline).not.toBe("3pxsolid");
  expect(await page("changes")).toBe(0);
});
