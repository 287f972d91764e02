// The links that lie on disk: the home, and all that `widgeon install` wrote.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../../shared/protocol/errors.ts";
import { configPath, readConfig } from "../../local/config.ts";
import { quoteForShell } from "../../local/quote-for-shell.ts";
import { builtExtension } from "../browser/launch.ts";
import { knownBrowsers, thisSystem } from "../install/known-browsers.ts";
import { launcherScript } from "../install/launcher.ts";
import type { InstallLayout } from "../install/layout.ts";
import { type ReceiptEntry, readReceipt } from "../install/receipt.ts";
import { addressOf, inspect } from "../install/registration.ts";
import { broken, type Finding, ok, warning } from "./finding.ts";

const LAUNCH_TIMEOUT_MS = 15_000;

export function checkHome(home: string): Finding {
  const stats = fs.statSync(home, { throwIfNoEntry: false });
  if (!stats) return broken(`${home} does not exist`, "Run `widgeon install`, or correct WIDGEON_HOME.");
  try {
    if (!stats.isDirectory()) throw new Error(`${home} is not a folder`);
    fs.accessSync(home, fs.constants.R_OK | fs.constants.W_OK | fs.constants.X_OK);
  } catch (error) {
    return broken(messageOf(error), "Make it a folder that you own, or set WIDGEON_HOME to one.");
  }
  const isOpenToOthers = process.platform !== "win32" && (stats.mode & 0o077) !== 0;
  return isOpenToOthers ? warning(`others can enter ${home}`, `Run \`chmod 700 ${quoteForShell(home)}\`.`) : ok(home);
}

export function checkConfig(home: string): Finding {
  try {
    readConfig(home);
    return ok(fs.existsSync(configPath(home)) ? configPath(home) : "none, so everything asks");
  } catch (error) {
    return broken(messageOf(error), `Mend or remove ${configPath(home)}.`);
  }
}

function installCommand(entry?: ReceiptEntry): string {
  const isCustom = entry !== undefined && entry.browser === entry.userDataDir;
  return `\`widgeon install${isCustom ? ` --user-data-dir ${quoteForShell(entry.userDataDir)}` : ""}\``;
}

export function checkRegistration(layout: InstallLayout): Finding {
  const entries = readReceipt(layout);
  if (entries.length === 0) return broken("no browser knows this home", `Run ${installCommand()}.`);
  const working = entries.filter((entry) => inspect(entry.place, layout) === "ours");
  const faulty = entries.find((entry) => !working.includes(entry));
  if (faulty) {
    const fault = inspect(faulty.place, layout) === "missing" ? "is missing" : "was changed, or names another home";
    const report = working.length > 0 ? warning : broken;
    return report(`${addressOf(faulty.place)} ${fault}`, `Run ${installCommand(faulty)}.`);
  }
  const isEverydayInstall = entries.some((entry) => entry.browser !== entry.userDataDir);
  const newcomer = knownBrowsers(thisSystem()).find(
    (browser) => isEverydayInstall && fs.existsSync(browser.userDataDir) && inspect(browser.hosts, layout) !== "ours",
  );
  if (newcomer) return warning(`${newcomer.name} is not registered`, `To use it, run ${installCommand()}.`);
  return ok([...new Set(entries.map((entry) => entry.browser))].join(", "));
}

/** Starts the launcher as a browser would, with none of this terminal's PATH. A bridge ends with its input. */
export function checkLauncher(home: string, layout: InstallLayout): Finding {
  const fix = `Run ${installCommand(readReceipt(layout)[0])}. It is needed whenever Node or Widgeon has moved.`;
  if (!fs.existsSync(layout.launcher)) return broken(`${layout.launcher} is missing`, fix);
  const options = { input: "", encoding: "utf8", timeout: LAUNCH_TIMEOUT_MS } as const;
  const { status, stdout, stderr, error } =
    process.platform === "win32"
      ? spawnSync(`"${layout.launcher}"`, { ...options, shell: true })
      : spawnSync(layout.launcher, { ...options, env: {} });
  if (status !== 0) {
    const reason = stderr?.match(/^.*(?:Error|not found|No such).*$/m)?.[0] ?? error?.message ?? `exit code ${status}`;
    return broken(`${layout.launcher} does not start: ${reason}`, fix);
  }
  if (stdout) return broken(`${layout.launcher} prints text, which the browser takes for a bad message`, fix);
  const isThisCopy = fs.readFileSync(layout.launcher, "utf8") === launcherScript(home, process.platform);
  return isThisCopy ? ok("starts") : warning("starts another Node, or another copy of Widgeon", fix);
}

function isCopyOf(original: string, copy: string): boolean {
  return fs.readdirSync(original, { recursive: true, encoding: "utf8" }).every((name) => {
    const from = path.join(original, name);
    const to = path.join(copy, name);
    return fs.statSync(from).isDirectory() || (fs.existsSync(to) && fs.readFileSync(from).equals(fs.readFileSync(to)));
  });
}

export function checkExtensionFiles(layout: InstallLayout): Finding {
  const fix = `Run ${installCommand(readReceipt(layout)[0])}, then reload Widgeon on chrome://extensions.`;
  if (!fs.existsSync(path.join(layout.extension, "manifest.json"))) {
    return broken(`${layout.extension} is missing`, fix);
  }
  if (isCopyOf(builtExtension, layout.extension)) return ok(layout.extension);
  return warning(`${layout.extension} is from another build`, fix);
}
