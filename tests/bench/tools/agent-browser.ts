// agent-browser's native program, without the Node launcher in front of it, and with a task's commands in one batch.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { atEnd } from "../../support/cleanup.ts";
import { PEERS } from "../support/places.ts";
import { offlineBrowser, type Program, peerEnvironment } from "./launching.ts";
import { type AgentTool, idIn, type Step, type Target } from "./tool.ts";

const PACKAGE = path.join(PEERS, "agent-browser");
const BUILDS = path.join(PEERS, "@agent-browser");
const REF = /ref=(e\d+)/;

export function agentBrowserServer(): Program {
  // npm installs only the build that suits this machine.
  const [build] = fs.readdirSync(BUILDS);
  const command = path.join(BUILDS, build, "bin/agent-browser");
  const env = {
    ...peerEnvironment(),
    AGENT_BROWSER_EXECUTABLE_PATH: offlineBrowser(),
    // Its daemon would outlive an interrupted run by an hour.
    AGENT_BROWSER_IDLE_TIMEOUT_MS: "300000",
  };
  return { command, args: ["mcp", "--tools", "core,debug"], env };
}

const commandOn = (selector: string, { verb, text }: Step) => [verb, selector, ...(text ? [text] : [])];
const byCss = (step: Step) => commandOn(step.css, step);

function findByRole({ role, name }: Target, ...action: string[]) {
  return ["find", "role", role, ...action, "--name", name, ...(role === "textbox" ? [] : ["--exact"])];
}

/** Its `find` can neither select nor look within a row. */
function byRole(step: Step) {
  return step.verb === "select" || step.row
    ? byCss(step)
    : findByRole(step, step.verb, ...(step.text ? [step.text] : []));
}

export async function startAgentBrowser(): Promise<AgentTool> {
  const server = agentBrowserServer();
  const transcript: string[] = [];

  async function cli(...args: string[]) {
    const { stdout } = await promisify(execFile)(server.command, args, {
      env: server.env,
      cwd: server.env.HOME,
      maxBuffer: 1 << 28,
    });
    transcript.push(["agent-browser", ...args.map(quoted)].join(" "), stdout);
    return stdout;
  }
  atEnd(() => cli("close"));

  const quoted = (word: string) => (/^[\w@:/.-]+$/.test(word) ? word : JSON.stringify(word));
  const batch = (commands: string[][]) =>
    commands.length === 1
      ? cli(...commands[0])
      : cli("batch", "--bail", ...commands.map((words) => words.map(quoted).join(" ")));
  const act = (translate: (step: Step) => string[]) => (steps: Step[]) =>
    batch(steps.flatMap((step) => [translate(step), ...(step.loads ? [["wait", step.loads]] : [])]));
  const snapshot =
    (...flags: string[]) =>
    () =>
      cli("snapshot", ...flags);

  return {
    name: "agent-browser",
    transcript,
    preamble: () => fs.promises.readFile(path.join(PACKAGE, "skill-data/core/SKILL.md"), "utf8"),
    open: (url) => cli("open", url),
    evaluate: async (expression) => JSON.parse(await cli("eval", expression)),
    ways: [
      {
        by: "role",
        act: act(byRole),
        find: async (target) => (await cli(...findByRole(target, "text"))).includes(target.name),
        orient: snapshot("-i"),
      },
      { by: "CSS", act: act(byCss), find: async ({ css }) => Number(await cli("get", "count", css)) === 1 },
    ],
    looks: (_word, scope) => [
      snapshot("-i"),
      snapshot("-c"),
      ...["1", "2", "4"].map((depth) => snapshot("-c", "-d", depth)),
      ...["1", "2", "4"].map((depth) => snapshot("-i", "-d", depth)),
      ...(scope ? [snapshot("-i", "-s", scope)] : []),
    ],
    canActOn: (steps, seen) => steps.every((step) => idIn(seen, step, REF)),
    actOnSeen: (steps, seen) => batch(steps.map((step) => commandOn(`@${idIn(seen, step, REF)}`, step))),
  };
}
