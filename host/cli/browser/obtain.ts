// A browser for the demo and the tests: one that is already here, else Debian's, else Chrome for Testing.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { setGlobalProxyFromEnv } from "node:http";
import os from "node:os";
import path from "node:path";
import { messageOf, WidgeonError } from "../../../shared/protocol/errors.ts";
import { findProgram } from "../install/find-program.ts";
import { knownBrowsers, thisSystem } from "../install/known-browsers.ts";
import { printProgress } from "../output.ts";

const LARGEST_WRAPPER_BYTES = 64 * 1024;

function noBrowser(message: string): WidgeonError {
  return new WidgeonError("BrowserUnavailable", "no_browser", message);
}

/** A snap can neither see a throwaway profile nor start a native host. Ubuntu's Chromium is a script that runs one. */
function isSnap(program: string): boolean {
  if (program.startsWith("/snap/")) return true;
  return fs.statSync(program).size < LARGEST_WRAPPER_BYTES && fs.readFileSync(program, "utf8").includes("/snap/bin/");
}

function findInstalled(): string | undefined {
  return knownBrowsers(thisSystem())
    .filter((browser) => browser.hasHostsPerFolder)
    .flatMap((browser) => browser.programs.flatMap((name) => findProgram([name]) ?? []))
    .find((program) => !isSnap(program));
}

function cacheFolder(): string {
  const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(os.homedir(), ".cache");
  return path.join(caches, "widgeon");
}

async function findDownloaded(): Promise<string | undefined> {
  const { getInstalledBrowsers } = await import("@puppeteer/browsers");
  const downloaded = await getInstalledBrowsers({ cacheDir: cacheFolder() });
  return findProgram(downloaded.map((browser) => browser.executablePath));
}

function installFromDebian(): string | undefined {
  const release = fs.existsSync("/etc/os-release") ? fs.readFileSync("/etc/os-release", "utf8") : "";
  if (!/^ID=debian$/m.test(release) || !findProgram(["apt-get"])) return undefined;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && spawnSync("sudo", ["-n", "true"]).status !== 0) return undefined;

  printProgress("Installing Debian's chromium package.");
  for (const step of [["update"], ["install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"]]) {
    const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...step];
    // apt's chatter is progress, so it goes to stderr.
    spawnSync(isRoot ? "env" : "sudo", isRoot ? command : ["-n", "env", ...command], { stdio: ["ignore", 2, 2] });
  }
  return findInstalled();
}

async function download(): Promise<string> {
  const cacheDir = cacheFolder();
  printProgress(`Downloading Chrome for Testing into ${cacheDir}.`);
  try {
    const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import("@puppeteer/browsers");
    setGlobalProxyFromEnv();
    const platform = detectBrowserPlatform();
    if (!platform) throw new Error("there is no build for this system");
    const buildId = await resolveBuildId(Browser.CHROME, platform, "stable");
    return (await install({ browser: Browser.CHROME, buildId, cacheDir })).executablePath;
  } catch (error) {
    const advice = "Install Chrome, Chromium or Edge, or set WIDGEON_BROWSER to its program.";
    throw noBrowser(`Could not get Chrome for Testing (${messageOf(error)}). ${advice}`);
  }
}

/** The program's path. */
export async function obtainBrowser(): Promise<string> {
  const chosen = process.env.WIDGEON_BROWSER;
  if (chosen) {
    const program = findProgram([chosen]);
    if (program) return program;
    throw noBrowser(`WIDGEON_BROWSER is ${chosen}, which is not a program. Correct it, or unset it to have one found.`);
  }
  const found = findInstalled() ?? (await findDownloaded());
  if (found) return found;
  printProgress("Found no Chrome, Chromium or Edge in WIDGEON_BROWSER, on PATH or in the usual places.");
  return installFromDebian() ?? download();
}
