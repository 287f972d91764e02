// A plainly launched browser with the built extension, and a person at its panel.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { evaluateIn } from "../../host/cli/browser/debugging-pipe.ts";
import { launchBrowser } from "../../host/cli/browser/launch.ts";
import { clickAt, findButton, openPanelInTab, openSidePanel } from "../../host/cli/browser/panel.ts";
import { atEnd, scratchFolder } from "./cleanup.ts";
import { clickIfStill } from "./sure-click.ts";

export const BROWSER = process.env.WIDGEON_BROWSER ?? "chromium";
export const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/** The address bar's hidden popups are web pages, and loading them is a quarter of a browser's start. */
const WITHOUT_POPUPS = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup";

/** Waiting in the page costs nothing, where looking again and again would take CPU from every test. */
const A_PROMPT_IS_ARMED = `new Promise((resolve) => {
  const look = () => document.querySelector(".prompt .answers :enabled") && resolve(observer.disconnect());
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  look();
})`;

export async function virtualDisplay() {
  const args = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"];
  const xvfb = spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  atEnd(() => xvfb.kill());
  const [number] = await once(xvfb.stdout, "data");
  return `:${String(number).trim()}`;
}

/** Presses `person.answer` on every prompt, and keeps the panel's text at each press. Null leaves prompts alone. */
function seatPerson(panel) {
  const person = { answer: "Allow", presses: 0, saw: [], isPresent: true };
  async function look() {
    await evaluateIn(panel, A_PROMPT_IS_ARMED);
    const point = person.answer && (await findButton(panel, person.answer));
    if (!point) return;
    person.saw.push(await evaluateIn(panel, "document.body.innerText"));
    person.presses++;
    await clickAt(panel, point);
    await sleep(150);
  }
  void (async () => {
    for (; person.isPresent; await sleep(50)) if (person.answer) await look().catch(() => {});
  })();
  atEnd(() => (person.isPresent = false));
  return person;
}

/** A new profile whose downloads go to `folder`. */
export function profileSavingTo(folder: string) {
  const profile = scratchFolder();
  fs.mkdirSync(path.join(profile, "Default"));
  fs.writeFileSync(
    path.join(profile, "Default/Preferences"),
    JSON.stringify({ download: { default_directory: folder } }),
  );
  return profile;
}

/** `panel` is "tab", "side" or "none". */
export async function openBrowser(
  widgeon,
  { headed = false, panel: where = "tab", flags = [], profile = scratchFolder(), extension = undefined } = {},
) {
  const installed = await widgeon.cli(["install", "--user-data-dir", profile]);
  if (installed.code !== 0) throw new Error(`install failed: ${installed.stderr}`);
  const display = headed ? await virtualDisplay() : undefined;
  const browser = await launchBrowser({
    executable: BROWSER,
    profile,
    extension,
    headless: !headed,
    flags: [...OFFLINE_FLAGS, WITHOUT_POPUPS, ...flags],
    env: { ...widgeon.env, DISPLAY: display },
  });
  atEnd(browser.close);

  const openPanel = { tab: async () => (await openPanelInTab(browser)).panel, side: () => openSidePanel(browser) };
  const panel = await openPanel[where]?.();
  const targets = async () => (await browser.pipe.send("Target.getTargets")).targetInfos;
  const findTab = async (urlPart: string) =>
    (await targets()).find((target) => target.type === "page" && target.url.includes(urlPart));

  const attached = new Map();
  async function connectTab(urlPart: string) {
    const tab = await findTab(urlPart);
    if (!tab) throw new Error(`no tab at ${urlPart}`);
    if (!attached.has(tab.targetId)) attached.set(tab.targetId, browser.pipe.attach(tab.targetId));
    return attached.get(tab.targetId);
  }

  return {
    browser,
    profile,
    display,
    /** Sends a DevTools command to the panel's page. */
    panel,
    person: panel && seatPerson(panel),
    targets,
    findTab,
    connectTab,
    inPage: async (urlPart: string, expression: string) => evaluateIn(await connectTab(urlPart), expression),
    /** The panel's page has the `chrome` APIs too. */
    inPanel: (expression: string) => evaluateIn(panel, expression),
    /** Says whether the button with this text was pressed. */
    async press(label: string) {
      const point = await findButton(panel, label);
      const isWanted = `(at) => at.localName === "button" && at.textContent.trim() === ${JSON.stringify(label)}`;
      return point !== undefined && clickIfStill(panel, point, isWanted);
    },
  };
}
