// `widgeon doctor` walks the line from the agent to the page, and stops at the first broken link: what lies beyond
// it would only fail for the same reason.
import { messageOf } from "../../../shared/protocol/errors.ts";
import { widgeonHome } from "../../local/home.ts";
import { installLayout } from "../install/layout.ts";
import { markFailed, type OutputOptions, printResult } from "../output.ts";
import { checkPage, checkShell } from "./agent-checks.ts";
import { checkBridge, checkWorker } from "./browser-checks.ts";
import { broken, type Check, type Finding, ok } from "./finding.ts";
import { checkConfig, checkExtensionFiles, checkHome, checkLauncher, checkRegistration } from "./install-checks.ts";

export interface DoctorOptions extends OutputOptions {
  page?: boolean;
}

function checksFor(home: string, { page }: DoctorOptions): Check[] {
  const layout = installLayout(home, process.platform);
  return [
    { link: "node", run: () => ok(process.version) },
    { link: "shell", run: checkShell },
    { link: "home", run: () => checkHome(home) },
    { link: "config", run: () => checkConfig(home) },
    { link: "registration", run: () => checkRegistration(layout) },
    { link: "launcher", run: () => checkLauncher(home, layout) },
    { link: "extension", run: () => checkExtensionFiles(layout) },
    { link: "browser", run: () => checkBridge(home, layout) },
    { link: "worker", run: () => checkWorker(home) },
    ...(page ? [{ link: "page", run: () => checkPage(home) }] : []),
  ];
}

async function run(check: Check): Promise<Finding> {
  try {
    return await check.run();
  } catch (error) {
    return broken(messageOf(error), "See `widgeon man troubleshooting`.");
  }
}

function describe(link: string, finding: Finding): string {
  const line = `${finding.status.padEnd(8)}${link.padEnd(14)}${finding.detail}`;
  return finding.status === "ok" ? line : `${line}\n${"".padEnd(8)}Fix: ${finding.fix}`;
}

export async function runDoctor(options: DoctorOptions): Promise<void> {
  const checks: (Finding & { link: string })[] = [];
  for (const check of checksFor(widgeonHome(), options)) {
    const finding = await run(check);
    checks.push({ link: check.link, ...finding });
    if (!options.json) printResult(options, finding, describe(check.link, finding));
    if (finding.status === "broken") break;
  }
  const ok = checks.every((check) => check.status !== "broken");
  const next = options.page ? "" : " To try a real page as well, add --page.";
  printResult(options, { ok, checks }, ok ? `\nWidgeon is connected.${next}` : "");
  if (!ok) markFailed();
}
