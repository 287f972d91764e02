import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import type { Agent } from "../support/agent.ts";
import type { Widgeon } from "../support/product.ts";
import { attachAgent, filesUnder, scratchFolder, startWidgeon } from "../support/rig.ts";

const json = JSON.stringify;
let widgeon: Widgeon;
let agent: Agent;
let outside: string;

const at = (name) => path.join(widgeon.cwd, name);
const read = (name) => fs.readFileSync(at(name), "utf8");
function put(name, content = "") {
  fs.mkdirSync(path.dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), content);
}
function allowCommands(...bash) {
  fs.writeFileSync(path.join(widgeon.home, "config.json"), json({ allow: { write: [widgeon.cwd], bash } }));
}
function bash(command, options = {}) {
  allowCommands(command);
  return `api.bash(${json(command)}, ${json(options)})`;
}

beforeAll(async () => {
  const cwd = path.join(scratchFolder(), "mes [projets] (é)");
  fs.mkdirSync(cwd);
  widgeon = startWidgeon({ cwd, config: { allow: { write: [cwd] } } });
  agent = await attachAgent(widgeon);
  outside = scratchFolder();
  fs.writeFileSync(path.join(outside, "private.txt"), "needle outside\n");
  fs.symlinkSync(outside, at("exit"));
});

describe("write_file", () => {
  test("makes folders and counts UTF-8 bytes", async () => {
    expect(await agent.run(`return api.write_file("w/a b/é.txt", "é\\n")`)).toBe(
      `Wrote 3 bytes to ${at("w/a b/é.txt")}`,
    );
    expect(read("w/a b/é.txt")).toBe("é\n");
  });

  test("takes new_tab and ignores it, as edit_file does", async () => {
    await agent.run(`await api.write_file("w/tab.txt", "a", { new_tab: true });
      await api.edit_file("w/tab.txt", "a", "b", { new_tab: true })`);
    expect(read("w/tab.txt")).toBe("b");
  });

  test("writes bytes as they are, and refuses anything else", async () => {
    await agent.run(`await api.write_file("w/bytes", new Uint8Array([0, 255, 13, 10]))`);
    expect([...fs.readFileSync(at("w/bytes"))]).toEqual([0, 255, 13, 10]);
    for (const content of ["null", "undefined", "{a: 1}", "7"]) {
      expect(await agent.thrownBy(`api.write_file("w/none", ${content})`)).toBe("TypeError");
    }
    expect(fs.existsSync(at("w/none"))).toBe(false);
  });

  test("keeps the mode and follows links, even to a file that is not there yet", async () => {
    put("w/run.sh", "old");
    fs.chmodSync(at("w/run.sh"), 0o775);
    fs.symlinkSync("run.sh", at("w/link"));
    fs.symlinkSync("later/made.txt", at("w/dangling"));
    await agent.run(`await api.write_file("w/link", "new"); await api.write_file("w/dangling", "made")`);
    expect([read("w/run.sh"), read("w/later/made.txt")]).toEqual(["new", "made"]);
    expect(fs.statSync(at("w/run.sh")).mode & 0o777).toBe(0o775);
    expect(fs.lstatSync(at("w/link")).isSymbolicLink()).toBe(true);
  });

  test("refuses a folder, a path through a file, a loop of links, a pipe and a read-only file", async () => {
    put("w/locked", "kept");
    fs.chmodSync(at("w/locked"), 0o444);
    fs.symlinkSync("loop", at("w/loop"));
    execFileSync("mkfifo", [at("w/pipe")]);
    const codes = {
      w: "EISDIR",
      "w/locked/x": "ENOTDIR",
      "w/loop": "ELOOP",
      "w/pipe": "not_a_file",
      "w/locked": "EACCES",
    };
    for (const [name, code] of Object.entries(codes)) {
      expect(await agent.errorOf(`api.write_file("${name}", "x")`)).toMatchObject({ name: "OSError", code });
    }
    expect(read("w/locked")).toBe("kept");
  });

  test("a write that fails part way leaves the old file and no litter", () => {
    const small = startWidgeon({ config: (cwd) => ({ allow: { write: [cwd] } }) });
    const file = path.join(small.cwd, "f");
    fs.writeFileSync(file, "old");
    // The first write puts the content in the journal, so that the second gets as far as the file itself.
    const limit = "prlimit --pid $PPID --fsize=100000";
    fs.writeFileSync(path.join(small.home, "config.json"), json({ allow: { write: [small.cwd], bash: [limit] } }));
    const code = `const big = "x".repeat(300000); await api.write_file("g", big); await api.bash(${json(limit)});
      const codeOf = (text) => api.write_file("f", text).catch((error) => error.code);
      return [await codeOf(big), await codeOf(big + "y")].join()`;
    const output = execFileSync(process.execPath, [small.bin, "exec", "-e", code], { ...small, encoding: "utf8" });
    expect(output.trim()).toBe("EFBIG,journal_failed");
    expect([fs.readFileSync(file, "utf8"), fs.readdirSync(small.cwd)]).toEqual(["old", ["f", "g"]]);
  });

  test("calls that are not awaited still happen in order", async () => {
    const text = await agent.run(`api.write_file("w/order", "1"); api.edit_file("w/order", "1", "12");
      api.edit_file("w/order", "2", "23"); return api.read_file("w/order", { raw: true })`);
    expect(text).toBe("123");
  });
});

describe("edit_file", () => {
  test("gives the four documented strings", async () => {
    put("e.txt", "one two two");
    const results =
      await agent.run(`return [await api.edit_file("e.txt", "six", ""), await api.edit_file("e.txt", "two", ""),
      await api.edit_file("e.txt", "one", "$&"), await api.edit_file("e.txt", "two", "2", { replace_all: true })]`);
    expect(results).toEqual([
      `Error: old_string not found in ${at("e.txt")}`,
      `Error: old_string found 2 times in ${at("e.txt")}. Use replace_all=True or provide more context to make it unique.`,
      `Replaced 1 occurrence(s) in ${at("e.txt")}`,
      `Replaced 2 occurrence(s) in ${at("e.txt")}`,
    ]);
    expect(read("e.txt")).toBe("$& 2 2");
  });

  test("a failure is shown even when the code ignores it", async () => {
    put("e.txt", "text");
    expect(await agent.exec(`await api.edit_file("e.txt", "six", ""); return "done"`)).toMatch(/old_string not found/);
  });

  test("a miss that is only down to trailing space says so", async () => {
    await agent.run(`await api.write_file("padded", "one  \\ntwo\\n")`);
    expect(await agent.exec(`await api.edit_file("padded", "one\\ntwo", "")`)).toContain(
      "space at the ends of its lines",
    );
    expect(await agent.exec(`await api.edit_file("padded", "one\\nthree", "")`)).not.toContain("space at the ends");
  });

  test("keeps a BOM and CRLF", async () => {
    put("dos.txt", "\uFEFFun\r\ndeux\r\ntrois");
    await agent.run(`await api.edit_file("dos.txt", "un\\ndeux", "é\\nà\\nü")`);
    expect(read("dos.txt")).toBe("\uFEFFé\r\nà\r\nü\r\ntrois");
  });

  test("throws for a missing, undecodable, binary or huge file, and an empty old_string", async () => {
    put("latin1", Buffer.from("café", "latin1"));
    put("binary", "caf\0");
    put("huge");
    fs.truncateSync(at("huge"), 3 * 1024 ** 3);
    const names = {
      none: "FileNotFoundError",
      latin1: "UnicodeDecodeError",
      binary: "UnicodeDecodeError",
      huge: "LimitExceeded",
    };
    for (const [file, name] of Object.entries(names)) {
      expect(await agent.thrownBy(`api.edit_file("${file}", "caf", "x")`)).toBe(name);
      expect(await agent.thrownBy(`api.read_file("${file}")`)).toBe(name);
    }
    fs.rmSync(at("huge"));
    expect(await agent.thrownBy(`api.edit_file("latin1", "", "x")`)).toBe("TypeError");
  });
});

describe("read_file", () => {
  test("numbers lines, alike for a Windows file, and gives the exact text on request", async () => {
    put("r.txt", "\uFEFFa  \r\n\r\né\r\n");
    expect(await agent.run(`return api.read_file("r.txt")`)).toBe("     1\ta\n     2\t\n     3\té");
    expect(await agent.run(`return api.read_file("r.txt", { raw: true })`)).toBe(read("r.txt"));
  });

  test("a part says where the rest starts", async () => {
    put("r.txt", "a\nb\nc\nd");
    expect(await agent.exec(`return api.read_file("r.txt", { offset: 2, limit: 2 })`)).toBe(
      "     2\tb\n     3\tc\nread_file: lines 2-3 of 4; offset: 4 reads on.",
    );
    expect(await agent.exec(`return api.read_file("r.txt", { offset: 9 })`)).toMatch(/only 4 lines/);
  });
});

describe("glob, grep, ls and cd", () => {
  beforeAll(() => {
    for (const name of ["a.ts", ".hidden.ts", "src/b.ts", "src/node_modules/c.ts", "dist/d.ts", "src/build"]) {
      put(`t/${name}`, "first\r\nNeedle here\r\nlast\r\n");
    }
    put("t/.gitignore", "a.ts\n");
    put("t/picture", "\0Needle");
    fs.symlinkSync(outside, at("t/away"));
  });
  const glob = async (args) =>
    (await agent.run(`return api.glob(${args})`)).map((file) => path.relative(at("t"), file));

  test("glob sorts, prunes by name, and lists folders and links without following them", async () => {
    expect(await glob(`"**/*.ts", { path: "t" }`)).toEqual([".hidden.ts", "a.ts", "src/b.ts"]);
    expect(await glob(`"t/**/[cd].?s", { include_ignored: true }`)).toEqual(["dist/d.ts", "src/node_modules/c.ts"]);
    expect(await glob(`"t/[as]*"`)).toEqual(["a.ts", "away", "src"]);
    expect(await glob(`"t/src/*"`)).toEqual(["src/b.ts", "src/build"]);
    expect(await glob(`"t/src"`)).toEqual(["src"]);
    expect(await glob(`"t/**/private.txt"`)).toEqual([]);
    expect(await glob(`"t/none/*"`)).toEqual([]);
  });

  test("glob says when it cuts, and when the pattern names a pruned folder", async () => {
    expect(await agent.exec(`return (await api.glob("t/**/*.ts", { limit: 2 })).total`)).toMatch(
      /^3\nglob: the first 2 of 3/,
    );
    expect(await agent.exec(`return api.glob("t/dist/*")`)).toMatch(/include_ignored/);
    expect((await agent.errorOf(`api.glob("/etc/*")`)).message).toMatch(/relative/);
  });

  test("grep skips the same folders, links and binary files", async () => {
    const hits = await agent.run(`return api.grep("needle \\\\w+$", { path: "t", ignore_case: true })`);
    const names = [".hidden.ts", "a.ts", "src/b.ts", "src/build"];
    expect(hits).toEqual(names.map((name) => ({ path: at(`t/${name}`), line: 2, text: "Needle here" })));
    expect(
      await agent.run(`return (await api.grep("Needle", { path: "t", glob: "*.ts", include_ignored: true })).total`),
    ).toBe(5);
    expect(await agent.run(`return api.grep("Needle", { path: "t", glob: "*.none" })`)).toEqual([]);
  });

  test("grep prints context compactly, and says what it left out", async () => {
    expect(await agent.exec(`return await api.grep("Needle", { path: "t", context: 1, limit: 1 })`)).toBe(
      `${at("t/.hidden.ts")}\n1-first\n2:Needle here\n3-last\ngrep: the first 1 of 4 matching lines. Narrow the search, or raise limit.`,
    );
    expect(await agent.exec(`return await api.grep("Needle", { path: "t/picture" })`)).toMatch(/is binary/);
  });

  test("grep takes a pattern that looks like an option as text, and explains a malformed one", async () => {
    put("-dash.txt", "--pre=x\n");
    expect(await agent.run(`return api.grep("--pre=x", { path: "-dash.txt" })`)).toHaveLength(1);
    expect((await agent.errorOf(`api.grep("a(")`)).message).toMatch(/unclosed group/);
  });

  test("ls marks folders, and cd moves relative paths", async () => {
    expect(
      await agent.run(`await api.cd("t/src"); const names = await api.ls(); await api.cd("../.."); return names`),
    ).toEqual(["b.ts", "build", "node_modules/"]);
    expect(await agent.thrownBy(`api.cd("none")`)).toBe("FileNotFoundError");
    expect(await agent.thrownBy(`api.cd("t/a.ts")`)).toBe("OSError");
  });
});

describe("with nobody to ask", () => {
  test.each([
    `read_file("exit/private.txt")`,
    `write_file("exit/new/x", "x")`,
    `edit_file("exit/private.txt", "needle", "x")`,
    `ls("exit")`,
    `glob("exit/*")`,
    `glob("../*")`,
    `glob("*", { path: "exit" })`,
    `grep("needle", { path: "exit" })`,
    `bash("touch exit/made")`,
  ])("%s is refused, with how to get an approver", async (call) => {
    const error = await agent.errorOf(`api.${call}`);
    expect(error).toMatchObject({
      name: "PermissionError",
      message: expect.stringMatching(/widgeon approve.*config\.json/),
    });
    expect(filesUnder(outside)).toEqual([path.join(outside, "private.txt")]);
  });

  test("a refused edit does not tell whether its text was there", async () => {
    const attempt = (text) => agent.errorOf(`api.edit_file("exit/private.txt", "${text}", "x")`);
    expect(await attempt("absent")).toEqual(await attempt("needle"));
  });

  test("cd does not widen the root", async () => {
    await agent.run(`await api.cd("exit")`);
    expect(await agent.thrownBy(`api.read_file("private.txt")`)).toBe("PermissionError");
    await agent.run(`await api.cd(${json(widgeon.cwd)})`);
  });

  test("a session that starts in the home folder has no root, and no grant covers Widgeon's own files", async () => {
    const cwd = scratchFolder();
    const home = path.join(cwd, ".widgeon");
    fs.mkdirSync(home);
    const atHome = await attachAgent(startWidgeon({ cwd, home, env: { HOME: cwd } }));
    expect(await atHome.thrownBy("api.ls()")).toBe("PermissionError");
    fs.writeFileSync(path.join(home, "config.json"), json({ allow: { write: ["~"] } }));
    await atHome.run(`await api.write_file("notes", ""); await api.write_file(".widgeon/widgets/a.ts", "")`);
    for (const file of [".widgeon/config.json", ".widgeon/run/approver/a.json", "chrome/NativeMessagingHosts/a.json"]) {
      expect(await atHome.thrownBy(`api.write_file("${file}", "{}")`)).toBe("PermissionError");
    }
  });

  test("a session that starts above the home folder cannot read it unasked", async () => {
    const cwd = scratchFolder();
    fs.mkdirSync(path.join(cwd, "person"));
    const above = await attachAgent(startWidgeon({ cwd, env: { HOME: path.join(cwd, "person") } }));
    expect(await above.thrownBy('api.ls("person")')).toBe("PermissionError");
  });

  test("leave to change a folder does not cover git's hooks and config", async () => {
    for (const file of [".git/config", "nested/.git/hooks/pre-commit", "worktree/.git"]) {
      expect(await agent.thrownBy(`api.write_file("${file}", "")`)).toBe("PermissionError");
    }
    await agent.run(`await api.write_file(".gitignore", ""); await api.write_file(".github/ci.yml", "")`);
  });

  test("a damaged config allows nothing, says why, and leaves reads in the root working", async () => {
    fs.writeFileSync(path.join(widgeon.home, "config.json"), "{");
    expect(await agent.thrownBy(`api.write_file("never", "")`)).toBe("ConfigError");
    expect(await agent.run("return api.ls()")).not.toContain("never");
    allowCommands();
  });
});

describe("bash", () => {
  const isRunning = (pidFile) => fs.existsSync(`/proc/${read(pidFile).trim()}/cwd`);

  test("gives both streams and the exit code, in the folder and with the variables asked for", async () => {
    put("b/file");
    const call = bash('ls; cat; echo "$WORD" >&2; exit 3', { cwd: "b", env: { WORD: "$(é)" } });
    expect(await agent.run(`return ${call}`)).toEqual({ stdout: "file\n", stderr: "$(é)\n", exit_code: 3 });
    expect((await agent.run(`return ${bash("kill -9 $$")}`)).exit_code).toBe(137);
  });

  test("a line in config.json allows only that command, not a longer one, another folder or hidden variables", async () => {
    allowCommands("echo $PATH");
    for (const args of [
      `"echo $PATH; id"`,
      `"echo $PATH", { cwd: "exit" }`,
      `"echo $PATH", { env: { BASH_ENV: "x" } }`,
      `"echo $PATH", { env: { PATH: "." } }`,
    ]) {
      expect(await agent.thrownBy(`api.bash(${args})`)).toBe("PermissionError");
    }
  });

  test("output is whole, and a flood is an error", async () => {
    expect(await agent.run(`return (await ${bash("yes é | head -n 300000")}).stdout === "é\\n".repeat(300000)`)).toBe(
      true,
    );
    expect(await agent.thrownBy(bash("yes"))).toBe("LimitExceeded");
  });

  test("a timeout kills the whole group, even what ignores the request to end", async () => {
    const error = await agent.errorOf(
      bash("trap '' TERM; sleep 60 & echo $! >pid; echo begun; wait", { timeout_ms: 1500 }),
    );
    expect(error).toMatchObject({ name: "TimeoutError", message: expect.stringContaining("begun") });
    await vi.waitUntil(() => !isRunning("pid"), { timeout: 10_000 });
  });

  test("cancelling the exec ends the command", async () => {
    const cancel = new AbortController();
    const running = agent
      .exec(`await ${bash("sleep 60 & echo $! >new; mv new pid2; wait")}`, cancel.signal)
      .catch(() => {});
    await vi.waitUntil(() => fs.existsSync(at("pid2")), { timeout: 10_000 });
    cancel.abort();
    await running;
    await vi.waitUntil(() => !isRunning("pid2"), { timeout: 10_000 });
  });
});
