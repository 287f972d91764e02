import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { attachAgent, startWidgeon } from "../support/rig.ts";
import { saveWidget, widgetSource } from "../support/widgets.ts";

const SITE = '{ origins: ["https://ops.example.com"] }';
const withStep = (step: string, options = "{}") =>
  widgetSource(SITE, `PageState("Keys", { transitions: [Transition("add", [\n  ${step},\n], ${options})] })`);
const good = widgetSource(SITE, 'PageState("Keys", { url_pattern: "/keys$" })');

const broken = {
  syntax: [good.replace("registry.add(", "registry.add(,"), ":3:14: SyntaxError"],
  loop: [`${good}\nwhile (true) {}`, "still running after 2 s"],
  long_builtin: [
    `${good}\nArray(2 ** 32 - 1).sort().indexOf(1); for (;;) try { "a".repeat(40).match(/(a+)+b/) } catch {}`,
    "still running",
  ],
  memory: [`${good}\nconst kept = []; for (;;) kept.push(new Uint8Array(1 << 22));`, "out of memory"],
  recursion: [`${good}\nconst deeper = () => deeper() + 1; deeper();`, /stack/i],
  uses_api: [`${good}\nconst port: number = api.tabs();`, ":6:22: ReferenceError"],
  imports: [`import fs from "node:fs";\nfs.rmSync("x");${good}`, 'import only "widgeon/widget"'],
  verb: [
    withStep('Step("clik", "Add")'),
    /:4:\d+: state "Keys", transition "add", step 1: "clik" .* nearest is "click"/,
  ],
  path: [withStep(`Step("click", 'dialog"New/button')`), /:4:\d+: .*step 1: Malformed path at character 7/],
  selector: [
    widgetSource(SITE, `PageState("Keys", { observations: [Observation("x", { selector: 'button"Add"' })] })`),
    /:3:\d+: .*is a path/,
  ],
  braces: [
    withStep('Step("type_text", "Name", { text: "{label}" })', '{ params: { label: "str" } }'),
    /:4:\d+: .*Write \$label/,
  ],
  undeclared: [withStep('Step("type_text", "Name", { text: "$label" })'), /:4:\d+: .*\$label is not a parameter/],
  option: [
    withStep('Step("click", "Add")', "{ expects: 'row' }"),
    /:3:\d+: .*unknown option "expects". The options are .*expect,/,
  ],
  destination: [withStep('Step("click", "Add")', '{ to: "Key" }'), /no state "Key". The states are Keys/],
  origins: [widgetSource("{}", 'PageState("Keys")'), /:2:\d+: origins: name the sites/],
  entry: [
    widgetSource(SITE, 'PageState("Keys", { entry: "https://other.test/" })'),
    /:3:\d+: .*entry: .* is not a URL on/,
  ],
  lookahead: [widgetSource(SITE, 'PageState("Keys", { url_pattern: "/(?!x)" })'), /url_pattern: .*RE2/],
  no_export: [good.replace("export default registry;", ""), "export default registry"],
  latin1: [Buffer.from(`// café\n${good}`, "latin1"), "not UTF-8"],
};

describe("among broken widgets", () => {
  const widgeon = startWidgeon();
  let agent: Awaited<ReturnType<typeof attachAgent>>;
  let listed: { name: string; matches: boolean; error?: string }[];
  beforeAll(async () => {
    for (const [name, [source]] of Object.entries(broken)) saveWidget(widgeon.home, `${name}.ts`, source);
    saveWidget(widgeon.home, "zed.ts", good);
    saveWidget(widgeon.home, "clés windows.js", `\uFEFF${good.replaceAll("\n", "\r\n")}`);
    saveWidget(widgeon.home, "types.d.ts", "declare const x: 1;");
    agent = await attachAgent(widgeon);
    listed = JSON.parse((await widgeon.cli(["widgets", "https://ops.example.com/keys", "--json"])).stdout);
  });

  test.each(Object.keys(broken))("%s is listed with its file and the place", (name) => {
    const { error } = listed.find((widget) => widget.name === name);
    expect(error).toContain(path.join(widgeon.home, "widgets", `${name}.ts`));
    expect(error).toMatch(broken[name][1]);
  });

  test("the others load, the bundled ones among them", () => {
    const usable = listed.filter((widget) => !widget.error);
    expect(usable.map(({ name }) => name)).toEqual(["clés windows", "demo", "gitea", "mailpit", "zed"]);
    expect(usable.filter(({ matches }) => matches)).toEqual(
      ["clés windows", "zed"].map((name) => ({ name, domain: "ops.example.com", description: "", matches: true })),
    );
  });

  test("use_widget says what is wrong before it looks for a browser", async () => {
    expect(await agent.errorOf('api.use_widget("verb")')).toMatchObject({
      name: "WidgetError",
      code: "invalid_widget",
    });
    expect((await agent.errorOf('api.use_widget("../zed")')).code).toBe("unknown_widget");
    expect((await agent.errorOf('api.use_widget("gitea")')).message).toContain("self-hosted");
    expect((await agent.errorOf('api.use_widget("zed", { origin: "https://other.test" })')).message).toContain(
      "only on",
    );
  });
});

test("200 unchanged widgets are not evaluated again, even by another session, until they are flushed", async () => {
  const widgeon = startWidgeon();
  const source = widgetSource(
    '{ origins: ["https://a.test"], description: Math.random().toString(36).slice(2, 10) }',
    'PageState("A")',
  );
  for (let index = 100; index < 300; index++) saveWidget(widgeon.home, `w${index}.ts`, source);
  const marks = (agent) =>
    agent.run('return (await api.widgets()).filter((w) => w.name[0] === "w").map((w) => w.description)');
  const [agent, other] = await Promise.all([attachAgent(widgeon), attachAgent(widgeon)]);
  const first = await marks(agent);
  expect(first).toHaveLength(200);
  expect(await marks(agent)).toEqual(first);
  expect(await marks(other)).toEqual(first);

  saveWidget(widgeon.home, "w100.ts", `${source}// edited`);
  expect((await marks(agent)).map((mark, index) => mark === first[index])).toEqual([false, ...Array(199).fill(true)]);
  await agent.run("await api.browser_flush()");
  expect((await marks(agent)).filter((mark, index) => mark === first[index])).toEqual([]);
});

test("a working copy's widget is found from a subfolder, and never hides a namesake", async () => {
  const project = startWidgeon();
  execFileSync("git", ["init", "-q"], { cwd: project.cwd });
  const file = saveWidget(path.join(project.cwd, ".widgeon"), "gitea.ts", good);
  const cwd = path.join(project.cwd, "src");
  fs.mkdirSync(cwd);
  const agent = await attachAgent({ ...project, cwd });
  const errors = await agent.run('return (await api.widgets()).filter((w) => w.name === "gitea").map((w) => w.error)');
  expect(errors).toEqual([
    expect.stringContaining(file),
    expect.stringContaining('"project/gitea" or "bundled/gitea"'),
  ]);
  expect((await agent.errorOf('api.use_widget("gitea")')).code).toBe("widget_clash");
  expect((await agent.errorOf('api.use_widget("project/gitea", { state: "Nope" })')).message).toContain(
    'no state "Nope"',
  );
});

test.each([
  ["create_token --name ci", "Add --save token=FILE"],
  ["create_token --name ci --save token=missing/token.txt", "cannot be saved"],
  ["create_token --name ci --save token=/dev/null/token.txt", "cannot be saved"],
  ["create_token --nam ci --save token=token.txt", 'no parameter "nam"; "name" is missing'],
  ["sign_in --username me --password hunter2", "Use --secret password=ENV_VAR"],
  ["sign_in --username me --secret password=hunter2", "environment variable that is set"],
  ["make_token", "It has: create_token"],
])("widgeon run gitea %s is refused with no browser involved", async (words, message) => {
  const { code, stderr } = await startWidgeon().cli([
    "run",
    "gitea",
    ...words.split(" "),
    "--origin",
    "http://127.0.0.1:1",
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("hunter2");
});
