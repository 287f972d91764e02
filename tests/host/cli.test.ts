import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { isRunning, listEndpoints } from "../../host/local/endpoints.ts";
import project from "../../package.json" with { type: "json" };
import { atEnd, startWidgeon } from "../support/rig.ts";

const { cli, cwd, home, bin, env } = startWidgeon();

test("--version and --help answer on stdout", async () => {
  expect(await cli(["--version"])).toEqual({ stdout: `${project.version}\n`, stderr: "", code: 0 });
  const { stdout } = await cli(["--help"]);
  for (const command of ["mcp", "exec", "man", "install", "uninstall", "doctor", "demo"]) {
    expect(stdout).toContain(`\n  ${command} `);
  }
});

test("an old Node is named as the cause", async () => {
  const older = `Object.defineProperty(process.versions,'node',{value:'22.1.0'})`;
  const { code, stderr } = await cli(["doctor"], { env: { NODE_OPTIONS: `--import=data:text/javascript,${older}` } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("needs Node 26 or later")]);
});

test.concurrent.each([
  [["instal"], "Did you mean install?"],
  [["exec", "--sesion", "a"], "Did you mean --session?"],
  [["exec", "return 1"], "put it after -e"],
  [["exec", "a.js", "-e", "1"], "not both"],
  [["exec"], "There is no code"],
  [["install", "--user-data-dir", ""], "Give a folder"],
  [["exec", "--close"], "need --session"],
  [["exec", "-e", "1", "--session", "x".repeat(65)], "up to 64"],
  [["exec", "-e", "1", "--session", "a", "--idle", "86401"], "from 1 to 86400"],
])("%j exits 2 and says what to change", async (args, advice) => {
  const { stdout, stderr, code } = await cli(args);
  expect({ stdout, code }).toEqual({ stdout: "", code: 2 });
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a wrong command line is still JSON under --json", async () => {
  const { stdout, code } = await cli(["doctor", "--json", "--pgae"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([2, { ok: false, error: { code: "invalid_argument" } }]);
});

test("a home that is a file is named, with the way out", async () => {
  const file = path.join(cwd, "not a folder");
  fs.writeFileSync(file, "");
  const { stderr, code } = await cli(["exec", "-e", "1"], { env: { WIDGEON_HOME: file } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/not a folder.*set WIDGEON_HOME/)]);
});

describe.concurrent("exec", () => {
  test("says once what was wrong with an action", async () => {
    const { stderr } = await cli(["exec", "-e", 'api.click("Save")']);
    expect(stderr.match(/never text/g)).toHaveLength(1);
  });
  test("runs a file as Windows saves it, and stdin", async () => {
    fs.writeFileSync(
      path.join(cwd, "my task.ts"),
      '\uFEFF#!/usr/bin/env widgeon\r\nconst a: string = "é";\r\nreturn a\r\n',
    );
    expect(await cli(["exec", "my task.ts"])).toEqual({ stdout: "é\n", stderr: "", code: 0 });
    expect((await cli(["exec"], { input: "return 1 + 1" })).stdout).toBe("2\n");
  });

  test("refuses a file that is not UTF-8", async () => {
    fs.writeFileSync(path.join(cwd, "latin.js"), Buffer.from('return "é"', "latin1"));
    const { stdout, code } = await cli(["exec", "latin.js", "--json"]);
    expect([code, JSON.parse(stdout).error.message]).toEqual([2, expect.stringContaining("not UTF-8")]);
  });

  test("gives long output whole", async () => {
    expect((await cli(["exec", "-e", 'return "x".repeat(300000)'])).stdout).toHaveLength(300_001);
  });

  test("puts what was printed on stdout and the error on stderr, and exits 1", async () => {
    const result = await cli(["exec", "-e", 'print("before"); throw new Error("broke")']);
    expect(result).toEqual({ stdout: "before\n", stderr: expect.stringContaining("broke"), code: 1 });
  });

  test("--json gives the returned value as data", async () => {
    const { stdout } = await cli(["exec", "--json", "-e", 'print("hi"); return { list: [1, null] }']);
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, value: { list: [1, null] }, problems: "" });
  });

  test("saves an image to a file", async () => {
    const { stdout } = await cli(["exec", "-e", 'return { $image: { data: btoa("pixels"), mime_type: "image/png" } }']);
    const file = /Image saved to (.*)/.exec(stdout)[1];
    atEnd(() => fs.rmSync(path.dirname(file), { recursive: true }));
    expect(fs.readFileSync(file, "utf8")).toBe("pixels");
  });
});

describe.concurrent("a named session", () => {
  const keepers = (name) => listEndpoints(home, "named").filter(({ label }) => label === name);
  const named = (name, code, ...more) => cli(["exec", "--session", name, "-e", code, ...more]);
  atEnd(async () => {
    const pids = listEndpoints(home, "named").map(({ pid }) => pid);
    for (const pid of pids) process.kill(pid);
    // Each seals its transcript as it goes, in the home that is removed next.
    await vi.waitUntil(() => !pids.some(isRunning), { timeout: 15_000 });
  });

  test("keeps its variables, apart from other names, until it is closed", async () => {
    await named("a", "const kept = 7");
    expect((await named("a", "return kept")).stdout).toBe("7\n");
    expect((await named("b", "return typeof kept", "--close")).stdout).toBe("undefined\n");
    expect((await cli(["exec", "--session", "a", "--close"])).stdout).toBe("Closed a.\n");
    expect([...keepers("a"), ...keepers("b")]).toEqual([]);
  });

  test("first calls that race all reach one shell", async () => {
    const count = "globalThis.calls = (globalThis.calls ?? 0) + 1; return calls";
    const results = await Promise.all([1, 2, 3, 4].map(() => named("race", count)));
    expect(results.map(({ stdout }) => Number(stdout)).sort()).toEqual([1, 2, 3, 4]);
  });

  test("exits when idle, but not during a long call", async ({ expect }) => {
    const slow = await named(
      "idle",
      'await new Promise((done) => setTimeout(done, 1500)); return "done"',
      "--idle",
      "1",
    );
    expect(slow.stdout).toBe("done\n");
    await expect.poll(() => keepers("idle"), { timeout: 15_000 }).toEqual([]);
  });

  test("survives Ctrl-C in a call, and says so when it had to start again", async () => {
    await named("tough", "const kept = 7");
    const endless = "await new Promise((done) => setTimeout(done, 1e6))";
    const child = spawn(process.execPath, [bin, "exec", "--session", "tough", "-e", endless], { cwd: home, env });
    // It says where the session works just before it sends the code.
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([1, null]);
    expect((await named("tough", "return kept")).stdout).toBe("7\n");

    process.kill(keepers("tough")[0].pid, "SIGKILL");
    expect(await named("tough", "return typeof kept")).toMatchObject({
      stdout: "undefined\n",
      stderr: "Started the session tough.\n",
    });
  });
});
