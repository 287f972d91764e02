import axe from "axe-core";
import { beforeAll, expect, test } from "vitest";
import { evaluateIn } from "../../host/cli/browser/debugging-pipe.ts";
import { launchBrowser } from "../../host/cli/browser/launch.ts";
import { openPanelInTab, panelUrl, pressButton } from "../../host/cli/browser/panel.ts";
import { BROWSER, OFFLINE_FLAGS } from "../support/browser.ts";
import { atPanel } from "../support/panel.ts";
import { atEnd, type Rig, scratchFolder, serve, startAll } from "../support/rig.ts";

const AXE = axe.source;
const VIOLATIONS =
  "axe.run({ preload: false }).then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html]))";
let rig: Rig;
let panel: ReturnType<typeof atPanel>;

beforeAll(async () => {
  rig = await startAll({ panel: "side" });
  rig.person.answer = null;
  panel = atPanel(rig);
  await rig.panel("Emulation.setDeviceMetricsOverride", {
    width: 320,
    height: 700,
    deviceScaleFactor: 1,
    mobile: false,
  });
  await rig.panel("Emulation.setFocusEmulationEnabled", { enabled: true });
  await rig.inPanel(`${AXE}; 0`);
});

/** At 320 px, light and dark, with everything unfolded. */
async function expectAccessible() {
  await rig.inPanel('document.querySelectorAll("details").forEach((details) => (details.open = true))');
  for (const value of ["light", "dark"]) {
    await rig.panel("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] });
    expect(await rig.inPanel(VIOLATIONS)).toEqual([]);
  }
  expect(await rig.inPanel("document.documentElement.scrollWidth")).toBeLessThanOrEqual(320);
}

test("with no session, it says how to add Widgeon to an agent", async () => {
  await panel.until(() => panel.textOf("main")).toContain("widgeon mcp");
  await expectAccessible();
});

test("a prompt says who, what, where and why, and is answered by keyboard alone", async () => {
  const asking = rig.run(`return api.drive("${rig.origin}/console.html", { why: "make a token ${"x".repeat(90)}" })`);
  await panel.ready("Allow");
  expect(await panel.textOf(".prompt")).toMatch(
    new RegExp(`test-agent wants to read, click.*${rig.origin}.*make a token`),
  );
  await panel.until(() => rig.inPanel("chrome.action.getBadgeText({})")).toBe("1");
  await expectAccessible();
  await panel.key("Enter");
  expect(await panel.textOf(".prompt")).not.toBe("");
  await panel.key("Tab");
  await panel.key("Enter");
  expect((await asking).title).toBe("Console");
  await panel.until(() => rig.inPanel("chrome.action.getBadgeText({})")).toBe("");
});

test("activity lists steps, outcomes and files, but no typed text", async () => {
  const working = rig.exec(`api.click(api.find({ like: "create token", role: "button" }));
    api.clear_and_type('dialog"Create Token"/textbox"Name"', "typed-words");
    api.click('button"Nowhere"', { timeout_ms: 0 });
    await api.drain();
    await api.write_file("notes.txt", "one\\n")`);
  await panel.ready("Allow");
  await expectAccessible();
  await panel.press("Allow");
  await working;
  await panel.until(() => panel.textOf(".session")).toContain("Files changed");
  await expectAccessible();
  const shown = await panel.textOf(".session");
  expect(shown).toMatch(/3 actions.*Click Create Token\d+.*Create Token › Name.*Nowherenot found.*notes\.txt/s);
  expect(shown).not.toContain("typed-words");
});

test("a transition is shown by name, with its arguments and steps", async () => {
  await rig.run(`registry.add(PageState("Any", { transitions: [Transition("name_it",
      [Step("clear_and_type", 'textbox"Name"', { text: "$name" })], { params: { name: "str" } })] }));
    await (await registry.here(api)).execute("name_it", { name: "ci" })`);
  await panel.until(() => panel.textOf(".activity > li")).toMatch(/✓name_it.*name: ci/);
  await panel.click(".activity summary");
  await panel.until(() => panel.textOf(".activity .steps")).toContain("Fill in Create Token › Name");
});

test("a secret in a prompt is shown by name until the person asks to see it", async () => {
  await panel.giveSecret("open-sesame-42", () => rig.exec('word = await api.ask_secret("Door")'));
  const writing = rig.exec('await api.write_file("door.txt", word)');
  await panel.until(() => panel.textOf(".prompt .diff")).toContain("secret: Door");
  await expectAccessible();
  await panel.press("Show me the secret values");
  await panel.until(() => panel.textOf(".prompt .diff")).toContain("+open-sesame-42");
  await panel.press("Stop all");
  expect(await writing).toContain("stopped");
  await panel.ready("Resume");
  await expectAccessible();
  await panel.press("Resume");
  await panel.until(() => rig.exec("return 1")).toBe("1");
});

test("a pasted secret keeps its lines", async () => {
  const asking = rig.exec('return api.bash(\'printf %s "$K" | wc -l\', { env: { K: await api.ask_secret("Key") } })');
  await panel.ready("Deny");
  await rig.inPanel(`const clipboardData = new DataTransfer(); clipboardData.setData("text", "one\\ntwo\\nthree\\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }))`);
  await panel.press("Allow");
  await panel.until(() => panel.textOf(".prompt")).toContain("run a command");
  await panel.press("Allow");
  expect(await asking).toContain("3");
});

test("prompts wait in line, so only one Allow is ever shown", async () => {
  const asking = rig.exec('await Promise.allSettled([api.bash("true"), api.ask_secret("Next")])');
  await panel.until(() => panel.textOf(".prompt")).toContain("1 more waiting");
  expect(await rig.inPanel('document.querySelectorAll(".primary").length')).toBe(1);
  await panel.key("Escape");
  await panel.until(() => panel.textOf(".prompt")).toMatch(/^(?!.*waiting).*wants to/);
  await panel.key("Escape");
  await asking;
});

test("Escape denies", async () => {
  const asking = rig.thrownBy('api.ask_secret("A password")');
  await panel.ready("Deny");
  await expectAccessible();
  await panel.key("Escape");
  expect(await asking).toBe("PermissionError");
});

test("the person's own tab is unseen until it is handed over, and again once it is taken back", async () => {
  await rig.run("await api.close_tab()");
  await rig.inPanel(`chrome.tabs.create({ url: "${rig.otherOrigin}/form.html" })`);
  await panel.until(() => panel.textOf(".hand-over")).toContain(rig.otherOrigin);
  expect(await rig.run("return api.tabs()")).toEqual([]);
  await panel.press("Hand over this tab");
  await panel.ready("Take this tab back");
  expect(await rig.exec("return api.outline()")).toContain("textbox");
  await panel.press("Take this tab back");
  await panel.until(() => rig.run("return api.tabs()")).toEqual([]);
  await panel.until(() => panel.textOf(".session .items:has(button)")).not.toContain(rig.otherOrigin);
});

test("an agent that gives a handed tab back keeps no leave to use its site", async () => {
  await panel.press("Hand over this tab");
  await panel.until(() => panel.textOf(".session .items:has(button)")).toContain(rig.otherOrigin);
  await rig.run("await api.close_tab()");
  await panel.until(() => panel.textOf(".session .items:has(button)")).not.toContain(rig.otherOrigin);
});

test("a blank tab on its way to a slow site is offered only once it is there", async () => {
  const held = [];
  const { origin } = await serve(undefined, { "/slow": (_request, response) => held.push(response) });
  const id = await rig.inPanel('chrome.tabs.create({ url: "about:blank" }).then(({ id }) => id)');
  await panel.until(() => rig.inPanel(`chrome.tabs.get(${id})`)).toMatchObject({ status: "complete" });
  await rig.inPanel(`chrome.tabs.update(${id}, { url: "${origin}/slow" })`);
  await panel.until(() => held).toHaveLength(1);
  // Closing any tab has the panel look again.
  await rig.inPanel(
    'chrome.tabs.create({ url: "about:blank", active: false }).then(({ id }) => chrome.tabs.remove(id))',
  );
  await rig.exec("await api.tabs()");
  expect(await panel.textOf(".hand-over")).toBe("");
  held[0].end("Here");
  await panel.until(() => panel.textOf(".teach.offer")).toContain(new URL(origin).host);
  await rig.inPanel(`chrome.tabs.remove(${id})`);
});

test("with the panel shut, a prompt raises a notification and a small window, which then goes", async () => {
  const panelTarget = async () => (await rig.targets()).find(({ url }) => url === panelUrl(rig.browser));
  await rig.inPanel("setTimeout(close), 0");
  await panel.until(panelTarget).toBeUndefined();
  const asking = rig.run('return api.instruct("Plug in your key.")');
  await panel.until(panelTarget).toBeTruthy();
  const small = await rig.browser.pipe.attach((await panelTarget()).targetId);
  await panel.until(() => evaluateIn(small, "chrome.windows.getCurrent().then(({ type }) => type)")).toBe("popup");
  await panel.until(() => evaluateIn(small, "chrome.notifications.getAll()")).toEqual({ prompt: true });
  await panel.until(() => pressButton(small, "Done")).toBe(true);
  expect(await asking).toEqual({ ok: true, outcome: "done" });
  await panel.until(panelTarget).toBeUndefined();
});

test("in a profile with no host, it says how to install one", async () => {
  const browser = await launchBrowser({
    executable: BROWSER,
    profile: scratchFolder(),
    headless: true,
    flags: OFFLINE_FLAGS,
    env: rig.env,
  });
  atEnd(browser.close);
  const { panel: fresh } = await openPanelInTab(browser);
  await panel.until(() => evaluateIn(fresh, "document.body.innerText")).toMatch(/Not connected.*widgeon install/s);
  await evaluateIn(fresh, `${AXE}; 0`);
  expect(await evaluateIn(fresh, VIOLATIONS)).toEqual([]);
});
