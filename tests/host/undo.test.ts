import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { Journal, MAX_JOURNAL_BYTES } from "../../host/files/undo/journal.ts";
import type { Agent } from "../support/agent.ts";
import type { Widgeon } from "../support/product.ts";
import { attachAgent, filesUnder, scratchFolder, startWidgeon } from "../support/rig.ts";

let widgeon: Widgeon;
let agent: Agent;
const at = (name) => path.join(widgeon.cwd, name);
const read = (name) => fs.readFileSync(at(name), "utf8");

beforeAll(async () => {
  widgeon = startWidgeon({ config: (cwd) => ({ allow: { write: [cwd] } }) });
  agent = await attachAgent(widgeon);
});

test("a later session sees an earlier one's net changes, and reverts a turn or all of them", async () => {
  fs.writeFileSync(at("kept"), "one\r\n");
  const earlier = await attachAgent(widgeon);
  await earlier.run(`await api.edit_file("kept", "one", "two"); await api.write_file("made", new Uint8Array([0, 1]))`);
  await earlier.run(`await api.edit_file("kept", "two", "three")`);
  const name = JSON.stringify((await earlier.run(`return api.xylon_get_node(".")`)).name);
  await earlier.detach();

  const diff = await agent.run(`return api.xylon_get_diff(${name})`);
  expect(diff).toContain(`+++ ${at("kept")}\n@@ -1,1 +1,1 @@\n-one\r\n+three\r\n`);
  expect(diff).toContain("no file before, 2 bytes after");
  expect(await agent.errorOf(`api.xylon_revert(${name}, { turn: 1 })`)).toMatchObject({ code: "file_changed" });
  expect(fs.existsSync(at("made"))).toBe(true);
  await agent.run(`await api.xylon_revert(${name}, { turn: 2 })`);
  expect(read("kept")).toBe("two\r\n");
  await agent.run(`await api.xylon_revert(${name})`);
  expect([read("kept"), fs.existsSync(at("made"))]).toEqual(["one\r\n", false]);
  expect(await agent.run(`return api.xylon_revert(${name})`)).toMatch(/^Nothing to revert/);
});

test("a session that does not exist is an error, never the caller's own changes", async () => {
  expect(await agent.thrownBy(`api.xylon_revert("session999")`)).toBe("FileNotFoundError");
  expect(await agent.thrownBy(`api.xylon_get_diff("../../elsewhere")`)).toBe("AddressError");
});

test("a revert can itself be reverted", async () => {
  await agent.run(`await api.xylon_revert(".", { path: "made" })`);
  expect(read("made")).toBe("\0\x01");
});

test("a person's edit, after the session's or between two of them, is never lost", async () => {
  await agent.run(`await api.write_file("shared", "agent\\n")`);
  fs.appendFileSync(at("shared"), "person\n");
  expect((await agent.errorOf(`api.xylon_revert(".", { path: "shared" })`)).message).toMatch(/has changed since/);
  await agent.run(`await api.edit_file("shared", "agent", "agent again")`);
  expect((await agent.errorOf(`api.xylon_revert(".", { path: "shared" })`)).message).toMatch(/something else changed/);
  expect(read("shared")).toBe("agent again\nperson\n");
});

test("a content with a secret can be brought back, yet is never on disk in the journal", async () => {
  const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  fs.writeFileSync(at(".env"), `TOKEN=${token}\nPORT=1\n`);
  await agent.run(`await api.edit_file(".env", "PORT=1", "PORT=2")`);
  expect(await agent.run(`return api.xylon_get_diff(".", { path: ".env" })`)).toMatch(/TOKEN=\{\{secret:.*\+PORT=2/s);
  await agent.run(`await api.xylon_revert(".", { path: ".env" })`);
  expect(read(".env")).toBe(`TOKEN=${token}\nPORT=1\n`);
  const stored = filesUnder(widgeon.home).map((file) => fs.readFileSync(file, "latin1"));
  expect([...stored, ...agent.seen].join()).not.toContain(token);
});

test("journals are private, and a damaged content is refused rather than restored", async () => {
  fs.writeFileSync(at("frail"), "the original");
  await agent.run(`await api.write_file("frail", "new")`);
  const copy = filesUnder(widgeon.home).find((file) => fs.readFileSync(file, "utf8") === "the original");
  expect(fs.statSync(copy).mode & 0o777).toBe(0o600);
  fs.writeFileSync(copy, "the orig");
  expect(await agent.errorOf(`api.xylon_revert(".", { path: "frail" })`)).toMatchObject({ code: "not_kept" });
  expect(read("frail")).toBe("new");
});

test("a change too large to show is refused as a diff, and still reverts", async () => {
  await agent.run(`await api.write_file("vast", ("wide ".repeat(2000) + "\\n").repeat(900))`);
  expect(await agent.thrownBy(`api.xylon_get_diff(".", { path: "vast" })`)).toBe("LimitExceeded");
  await agent.run(`await api.xylon_revert(".", { path: "vast" })`);
  expect(fs.existsSync(at("vast"))).toBe(false);
});

test("a journal drops its oldest contents to stay within its size", () => {
  const journal = new Journal(scratchFolder());
  for (let turn = 1; turn <= 5; turn++) {
    journal.record({ path: "/f", after: Buffer.alloc(MAX_JOURNAL_BYTES / 4, turn) }, { turn }, () => true);
  }
  expect(journal.entries().map(({ after }) => journal.content(after)?.[0])).toEqual([undefined, 2, 3, 4, 5]);
});

test("a session that changes a file removes the journals that are over thirty days old", async () => {
  const { home, cli } = startWidgeon({ config: (cwd) => ({ allow: { write: [cwd] } }) });
  const [old, fresh] = ["session1.undo", "session2.undo"].map((name) => path.join(home, "xylon/p/r/i", name));
  for (const folder of [old, fresh]) fs.mkdirSync(folder, { recursive: true });
  fs.utimesSync(old, 0, Date.now() / 1000 - 31 * 24 * 3600);
  await cli(["exec", "-e", `await api.write_file("note", "")`]);
  expect([old, fresh].map((folder) => fs.existsSync(folder))).toEqual([false, true]);
});

test("a version 1 journal opens, without its failed change and its torn line", () => {
  const journal = new Journal(path.join(import.meta.dirname, "../fixtures/stored/journal-v1"));
  const entries = journal.entries();
  expect(entries).toMatchObject([{ turn: 2, path: "/srv/site/notes.txt", mode: 0o644 }]);
  expect([entries[0].before, entries[0].after].map((id) => String(journal.content(id)))).toEqual([
    "draft\n",
    "final\n",
  ]);
});
