// Widgeon beside its peers and the floor, on work whose targets are known in advance.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { countTokens } from "gpt-tokenizer";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PAGES, serve, startWidgeon } from "../support/rig.ts";
import { type Entrant, isChosen, type Timing, takeTurns } from "./support/measure.ts";
import { pythonDocs } from "./support/places.ts";
import { publish, times, verdict } from "./support/report.ts";
import { click, dialog, form, giteaTask, type Task } from "./support/tasks.ts";
import { agentBrowserServer, startAgentBrowser } from "./tools/agent-browser.ts";
import { chromeDevtoolsServer, startChromeDevtools } from "./tools/chrome-devtools.ts";
import { connectMcp } from "./tools/launching.ts";
import { playwrightServer, startPlaywrightCore, startPlaywrightMcp } from "./tools/playwright.ts";
import { startRawCdp } from "./tools/raw-cdp.ts";
import type { Tool, Way } from "./tools/tool.ts";
import { startWidgeonTool } from "./tools/widgeon.ts";

const OURS = "Widgeon, by role";
const WIDGET = "Widgeon, by widget";
const FLOOR = "Raw CDP, by CSS";
const BARE_NODE = "Node, running an empty module";
const STARTERS = {
  "Playwright MCP": startPlaywrightMcp,
  "chrome-devtools-mcp": startChromeDevtools,
  "agent-browser": startAgentBrowser,
  "playwright-core": startPlaywrightCore,
  "Raw CDP": startRawCdp,
};
const LINKS = [
  ["zipimporter (class in zipimport)", "library/zipimport.html#zipimport.zipimporter"],
  ["ZoneInfo (class in zoneinfo)", "library/zoneinfo.html#zoneinfo.ZoneInfo"],
  ["ZipFile (class in zipfile)", "library/zipfile.html#zipfile.ZipFile"],
  ["Zen of Python", "glossary.html#term-Zen-of-Python"],
].map(([name, href]) => ({ role: "link", name, css: `a[href="${href}"]` }));

const tools: Tool[] = [];
const results = new Map<string, Map<string, Timing>>();
const goals = [];
let pages: string;
let widgeon: Awaited<ReturnType<typeof startWidgeonTool>>;
let runs = 0;

const nameOf = (tool: Tool, way: Way) => `${tool.name}, by ${way.by}`;

beforeAll(async () => {
  pages = (await serve(PAGES)).origin;
  widgeon = await startWidgeonTool();
  tools.push(widgeon);
  for (const [name, start] of Object.entries(STARTERS)) if (isChosen(name)) tools.push(await start());
});

afterAll(() => {
  const names = [WIDGET, ...tools.flatMap((tool) => tool.ways.map((way) => nameOf(tool, way))), BARE_NODE];
  const columns = [...results.values()];
  publish("benchmarks", "Times", [
    ["Median ms", ...results.keys()],
    ...names.map((name) => [name, ...columns.map((column) => column.get(name)?.median)]),
    ["Widgeon's warm-up run", ...columns.map((column) => column.get(OURS).first)],
  ]);
  publish("benchmarks", "Speed goals", [["Work", "Fastest peer", "Widgeon's lead", "Goal", "Lead over CSS"], ...goals]);
});

/** Records a row. A lead is the peer's time over Widgeon's, so under 1× is a loss. */
function judge(work: string, timings: Map<string, Timing>, wanted: number, ...otherGoals: string[]) {
  results.set(work, timings);
  const leads = [...timings]
    .filter(([name]) => ![OURS, WIDGET, FLOOR, BARE_NODE].includes(name))
    .map(([name, { median }]) => ({ name, lead: median / timings.get(OURS).median }))
    .sort((a, b) => a.lead - b.lead);
  const rival = leads.find(({ name }) => !name.endsWith("by CSS"));
  const byCss = leads.find(({ name }) => name.endsWith("by CSS"));
  const verdicts = [verdict(`${wanted}×`, rival?.lead >= wanted), ...otherGoals].join("; ");
  goals.push([work, rival?.name.split(",")[0], times(rival?.lead), verdicts, times(byCss?.lead)]);
}

async function race(
  url: string,
  enter: (way: Way, tool: Tool) => Omit<Entrant, "name"> | undefined,
  more: Entrant[] = [],
) {
  for (const tool of tools) await tool.open(url);
  const entrants = tools.flatMap((tool) => tool.ways.map((way) => ({ name: nameOf(tool, way), ...enter(way, tool) })));
  return takeTurns([...entrants.filter((entrant) => entrant.run), ...more]);
}

function raceOn(url: string, task: Task, { reopens = false, more = [] } = {}) {
  let label = "";
  return race(
    url,
    (way, tool) => ({
      async prepare() {
        label = `run-${++runs}`;
        if (reopens) await tool.open(url);
        await way.prepare?.();
      },
      run: () => way.act(task.screens(label).flatMap((screen) => screen.steps)),
      verify: () => task.verify(tool, label),
    }),
    more,
  );
}

test("click", async () => judge("Click", await raceOn(`${pages}/console.html`, click), 3));
test("dialog", async () => judge("Dialog", await raceOn(`${pages}/console.html`, dialog), 2.5));
test("form", async () => judge("20 fields", await raceOn(`${pages}/form.html`, form), 2));

test.for([
  ["watched", "Watched fields", "input"],
  ["keyed", "Keyed fields", "keyup"],
])("%s form", async ([name, work, event]) => {
  const listener = `<script>addEventListener("${event}", () => {})</script>`;
  const { origin } = await serve(undefined, {
    [`/${name}.html`]: fs.readFileSync(path.join(PAGES, "form.html")) + listener,
  });
  judge(work, await raceOn(`${origin}/${name}.html`, form), 2);
});

test("gitea", async () => {
  const task = await giteaTask();
  const signIn = JSON.stringify({ username: task.user, password: task.password });
  const byWidget: Entrant = {
    name: WIDGET,
    async prepare() {
      await widgeon.closeTabs();
      await widgeon.exec(`await api.use_widget("gitea", { origin: "${task.origin}" })`);
    },
    run: (round) =>
      widgeon.exec(`await api.transition("sign_in", ${signIn});
        return api.transition("create_token", { name: "widget-${round}" })`),
    verify: (_result, round) => task.verify(widgeon, `widget-${round}`),
  };
  const timings = await raceOn(task.url, task, { reopens: true, more: [byWidget] });
  const overFloor = timings.get(WIDGET).median / timings.get(FLOOR)?.median;
  judge("Gitea", timings, 1, verdict(`the widget within 1.2× of the floor, at ${times(overFloor)}`, overFloor <= 1.2));
});

test("initialize", async () => {
  const { bin, env } = startWidgeon();
  const servers = {
    [OURS]: { command: process.execPath, args: [bin, "mcp"], env },
    "Playwright MCP, by role": playwrightServer(),
    "chrome-devtools-mcp, by snapshot id": chromeDevtoolsServer(),
    "agent-browser, by role": agentBrowserServer(),
  };
  const entrants = Object.entries(servers).map(([name, server]) => ({
    name,
    run: () => connectMcp(server),
    async verify(client) {
      expect((await client.listTools()).tools).not.toHaveLength(0);
      await client.close();
    },
  }));
  const bareNode = {
    name: BARE_NODE,
    run: () => once(spawn(process.execPath, ["--input-type=module", "--eval", ";"], { env }), "exit"),
    verify: ([code]) => expect(code).toBe(0),
  };
  judge("Start", await takeTurns([...entrants.filter(({ name }) => name === OURS || isChosen(name)), bareNode]), 1);
});

// These come last, since a browser goes on collecting their garbage for a while.
test("find", async () => {
  const timings = await race(`${(await serve(pythonDocs())).origin}/genindex-all.html`, (way) => ({
    run: (round) => way.find(LINKS[round % LINKS.length]),
    verify: (isFound) => expect(isFound).toBe(true),
  }));
  judge("Find", timings, 10);
});

test("orient", async () => {
  let ourTokens = 0;
  const timings = await race(`${(await serve(pythonDocs())).origin}/genindex-all.html`, (way, tool) => ({
    run: way.orient,
    verify(answer: string) {
      for (const shown of ["Index", "link", "Quick search"]) expect(answer.includes(shown), shown).toBe(true);
      if (tool === tools[0]) ourTokens = countTokens(answer);
    },
  }));
  judge("Orient", timings, 10, verdict(`500 tokens, at ${ourTokens}`, ourTokens <= 500));
});
