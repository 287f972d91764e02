// What a task costs a model that has never seen the page: every call that it writes and every answer that it reads.
import { countTokens } from "gpt-tokenizer";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PAGES, serve } from "../support/rig.ts";
import { publish, times, verdict } from "./support/report.ts";
import { dialog, giteaTask, type Task } from "./support/tasks.ts";
import { startAgentBrowser } from "./tools/agent-browser.ts";
import { startChromeDevtools } from "./tools/chrome-devtools.ts";
import { startPlaywrightMcp } from "./tools/playwright.ts";
import type { AgentTool } from "./tools/tool.ts";
import { startWidgeonTool } from "./tools/widgeon.ts";

/** Both tasks are about one, so this is the word that an agent would search for. */
const TASK_WORD = "token";
const LABEL = "ci-deploy";
const TOKEN = /\b[0-9a-f]{40}\b/;
const WIDGET = "Widgeon with the widget";

let widgeon: Awaited<ReturnType<typeof startWidgeonTool>>;
let defaults: AgentTool;
let peers: AgentTool[];
const columns = new Map<string, Map<string, number | string>>();
const goals = [];

const everyTool = () => [widgeon, defaults, ...peers];
const tokensIn = (texts: string[]) => texts.reduce((sum, text) => sum + countTokens(text), 0);

function record(column: string, name: string, value: number | string) {
  columns.set(column, (columns.get(column) ?? new Map()).set(name, value));
}

beforeAll(async () => {
  widgeon = await startWidgeonTool();
  defaults = await startPlaywrightMcp({ isTuned: false });
  peers = [await startPlaywrightMcp(), await startChromeDevtools(), await startAgentBrowser()];
});

afterAll(() => {
  const names = [WIDGET, ...everyTool().map((tool) => tool.name)];
  const rows = names.map((name) => [name, ...[...columns.values()].map((column) => column.get(name))]);
  publish("benchmarks", "Tokens", [["Tokens", ...columns.keys()], ...rows]);
  publish("benchmarks", "Token goals", [["Task", "Against", "Widgeon's lead", "Goal"], ...goals]);
});

/** Tries every look, and is charged only for the cheapest one that shows what is needed. */
async function cheapestLook(tool: AgentTool, isEnough: (answer: string) => boolean, scope?: string) {
  const priced = [];
  for (const look of tool.looks(TASK_WORD, scope)) {
    const before = tool.transcript.length;
    const answer = await look().catch(() => "");
    const tokens = tokensIn(tool.transcript.splice(before));
    if (isEnough(answer)) priced.push({ look, tokens });
  }
  expect(priced, `no look of ${tool.name} shows what is needed`).not.toHaveLength(0);
  return priced.sort((a, b) => a.tokens - b.tokens)[0].look();
}

/** Does the task up to seeing its `outcome`, and gives the transcript. */
async function doUnseen(tool: AgentTool, url: string, task: Task, outcome: RegExp) {
  tool.transcript.length = 0;
  await tool.open(url);
  let answer = "";
  for (const { scope, steps } of task.screens(LABEL)) {
    const names = steps.flatMap(({ name, row }) => (row ? [row, name] : [name]));
    const isEnough = (shown: string) =>
      names.every((name) => shown.includes(name)) && (tool.canActOn?.(steps, shown) ?? true);
    const seen = await cheapestLook(tool, isEnough, scope);
    answer = await tool.actOnSeen(steps, seen);
    const { loads } = steps.at(-1);
    // Waiting for the next page is free.
    const before = tool.transcript.length;
    const isLoaded = () => tool.evaluate(`document.readyState === "complete" && !!document.querySelector("${loads}")`);
    if (loads) await expect.poll(isLoaded, { timeout: 30_000 }).toBe(true);
    tool.transcript.splice(before);
  }
  if (!outcome.test(answer)) await cheapestLook(tool, (shown) => outcome.test(shown));
  const transcript = [...tool.transcript];
  await task.verify(tool, LABEL);
  if (process.env.TRANSCRIPTS)
    console.log(`\n# ${tool.name}\n${transcript.map((text) => text.slice(0, 1500)).join("\n")}`);
  return transcript;
}

function judge(task: string, ourBest: string, wanted: number) {
  const costs = columns.get(task);
  const [best] = peers.map((peer) => peer.name).sort((a, b) => costs.get(a) - costs.get(b));
  const overDefaults = costs.get(defaults.name) / costs.get(widgeon.name);
  const overBest = costs.get(best) / costs.get(ourBest);
  goals.push(
    [task, defaults.name, times(overDefaults), verdict(`${wanted}×`, overDefaults >= wanted)],
    [ourBest === WIDGET ? `${task}, with the widget` : task, best, times(overBest), verdict("1×", overBest > 1)],
  );
}

test("preamble", async () => {
  for (const tool of everyTool()) record("Before the first call", tool.name, countTokens(await tool.preamble()));
});

test("dialog", async () => {
  const url = `${(await serve(PAGES)).origin}/console.html`;
  for (const tool of everyTool()) {
    record("Dialog", tool.name, tokensIn(await doUnseen(tool, url, dialog, new RegExp(`Created ${LABEL}`))));
  }
  judge("Dialog", widgeon.name, 10);
});

test("gitea", async () => {
  const task = await giteaTask();
  function recordRun(name: string, transcript: string[]) {
    record("Gitea", name, tokensIn(transcript));
    record("Its new token was", name, TOKEN.test(transcript.join("\n")) ? "exposed" : "a handle");
  }
  const tokenOrHandle = new RegExp(`${TOKEN.source}|\\{\\{secret:`);
  for (const tool of everyTool()) recordRun(tool.name, await doUnseen(tool, task.url, task, tokenOrHandle));

  await widgeon.closeTabs();
  widgeon.transcript.length = 0;
  await widgeon.exec(`return api.use_widget('gitea',{origin:'${task.origin}'})`);
  await widgeon.exec(`return api.transition('sign_in',{username:'${task.user}',password:'${task.password}'})`);
  expect(await widgeon.exec(`return api.transition('create_token',{name:'${LABEL}'})`)).toMatch(tokenOrHandle);
  recordRun(WIDGET, widgeon.transcript);
  await task.verify(widgeon, LABEL);
  judge("Gitea", WIDGET, 5);
});
