// The hard pages are taught by an agent, and by a person whose hands are Playwright's, and each draft is replayed.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { cases, runCase } from "../support/hard-pages.ts";
import { type Rig, startAll } from "../support/rig.ts";
import { startTeaching } from "../support/teacher.ts";
import { saveWidget } from "../support/widgets.ts";

let rig: Rig;
let context: import("playwright-core").BrowserContext;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function retype(locator, text: string) {
  await locator.click();
  await locator.press("Control+a");
  await (text ? locator.pressSequentially(text) : locator.press("Delete"));
}

/** The pages that take more than a plain click. */
const BY_HAND = {
  "styled-checkbox": async (page) => {
    for (const name of ["Weekly digest", "Outage alerts"]) await page.getByText(name).click();
  },
  "shadow-open-slots": async (page) => {
    await retype(page.getByRole("textbox").last(), "PO-778");
    await button(page, "Save").last().click();
  },
  "frame-cross-origin": async (page) => {
    await field(page.frameLocator("iframe"), "Voucher code").pressSequentially("TULIP-9");
    await button(page.frameLocator("iframe"), "Redeem").press("Enter");
  },
  "portal-listbox": async (page) => {
    await button(page, "Invite").click();
    await page.getByRole("combobox").click();
    await page.getByRole("option", { name: "Editor" }).click();
    await button(page.getByRole("dialog"), "Invite").click();
  },
  "controlled-input": async (page) => {
    await retype(field(page, "Headline"), "Touring bike, 54 cm");
    await retype(field(page, "Note"), "");
    await field(page, "Headline").press("Enter");
  },
  "rich-editor": async (page) => {
    await retype(field(page, "Body"), "Version 2 is out.");
    await button(page, "Post").click();
  },
  "date-input": async (page) => {
    await page.locator("[type=date]").pressSequentially("03092031");
    await page.locator("[type=time]").pressSequentially("0205P");
    await button(page, "Reserve").click();
  },
  "custom-combobox": async (page) => {
    await page.getByRole("combobox").click();
    await page.getByRole("option", { name: "Green", exact: true }).click();
  },
  "hover-menu": async (page) => {
    await button(page, "Reports").hover();
    await page.getByRole("link", { name: "Export" }).click();
  },
  "plain-divs": async (page) => {
    await page.getByText("Team plan", { exact: true }).click();
    await retype(page.getByRole("textbox").last(), "12");
    await page.getByText("Continue").click();
  },
  "hidden-file-input": async (page) => {
    fs.writeFileSync(path.join(rig.cwd, "prices.csv"), "item,price\nnail,2\n");
    // Playwright's own way to pick a file makes no trusted event.
    const devtools = await context.newCDPSession(page);
    await devtools.send("Page.enable");
    await devtools.send("Page.setInterceptFileChooserDialog", { enabled: true });
    const opened = new Promise((resolve) => devtools.once("Page.fileChooserOpened", resolve));
    await page.getByText("Choose price list").click();
    const { backendNodeId } = await opened;
    await devtools.send("DOM.setFileInputFiles", { backendNodeId, files: [path.join(rig.cwd, "prices.csv")] });
  },
  "otp-boxes": (page) => retype(field(page, "Digit 1"), "482913"),
};

async function replay(widget: string, one, params = {}) {
  await rig.run(`for (const { tab } of await api.tabs()) await api.close_tab(tab);
    await api.use_widget("${widget}"); await api.transition("run", ${JSON.stringify(params)})`);
  await expect.poll(() => rig.inPage(path.basename(one.page), "window.result")).toEqual(one.expect);
}

beforeAll(async () => {
  rig = await startAll({ flags: ["--remote-debugging-port=0"] });
});

describe("by an agent", () => {
  test.for(cases.filter((one) => !one.expect_outcome))("$name", async (one) => {
    await runCase(rig, one);
    const source = await rig.run('return api.draft_widget({ transition: "run" })');
    saveWidget(rig.home, `${one.name}.ts`, source);
    await replay(one.name, one);
  });
});

describe("by a person", () => {
  beforeAll(async () => {
    const [port] = fs.readFileSync(path.join(rig.profile, "DevToolsActivePort"), "utf8").split("\n");
    [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
  });

  test.for(cases.filter(({ name }) => name in BY_HAND))("$name", async (one, { onTestFailed }) => {
    await rig.run("for (const { tab } of await api.tabs()) await api.close_tab(tab)");
    const url = `${rig.origin}/${path.basename(one.page)}`;
    // Playwright may lose track of a frame in a page that is already loading when it attaches.
    const opening = rig.browser.pipe.send("Target.createTarget", { url: "about:blank" });
    const [page, tab] = await Promise.all([context.waitForEvent("page"), opening]);
    await page.goto(url);
    const person = await startTeaching(rig, url, tab);
    onTestFailed(async () => {
      if (await rig.press("Stop recording")) await person.leave("Discard");
    });
    page.setDefaultTimeout(8000);
    await BY_HAND[one.name](page);
    await expect.poll(() => page.evaluate("window.result")).toEqual(one.expect);
    await person.stop();
    const values = await rig.inPanel(`[...document.querySelectorAll(".choices li:has(:checked)")].map((row) =>
      [row.querySelector("[type=text]").value, row.textContent.startsWith("A secret") ? "482913" : row.textContent])`);
    await person.save(`hand-${one.name}`, "run");
    await replay(`hand-${one.name}`, one, Object.fromEntries(values));
  });
});
