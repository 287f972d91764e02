import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { expect, test } from "vitest";
import { restoreTree, saveTree } from "../../host/xylon/archive.ts";
import { listTrees } from "../../host/xylon/listing.ts";
import { readTranscript } from "../../host/xylon/reading.ts";
import { entrySchema } from "../../shared/verbs/xylon.ts";
import { attachAgent, filesUnder, scratchFolder, startWidgeon } from "../support/rig.ts";

const STORED = path.join(import.meta.dirname, "../fixtures/stored");
const SAMPLE = path.join(STORED, "shop-v1.wxylon");
const { signal } = new AbortController();
const manifest = (fields = {}) => ({
  path: "wxylon.json",
  body: JSON.stringify({ version: 1, name: "shop", savedAt: "", ...fields }),
});

function tarOf(...entries) {
  const blocks = entries.flatMap(({ body = "", ...fields }) => {
    const header = new Header({ type: "File", size: body.length, mode: 0o644, ...fields });
    header.encode();
    return [header.block, Buffer.from(body.padEnd(Math.ceil(body.length / 512) * 512, "\0"))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

function sampleHome() {
  const home = scratchFolder();
  fs.cpSync(path.join(STORED, "xylon-v1"), path.join(home, "xylon"), { recursive: true });
  return home;
}

function expectSample(home) {
  expect(listTrees(home).working).toMatchObject([{ name: "shop", createdAt: "2027-01-04T09:00:00.000Z" }]);
  const [first, child] = [1, 2].map((number) =>
    readTranscript(`${home}/xylon/shop/shop/fix-tax/session${number}.cosm`),
  );
  expect(first.header).toMatchObject({ summary: "The café rate is set; invoices are next.", turns: 2 });
  expect(child.header).toMatchObject({ parent: "session1", usage: { "sample/small": { totalTokens: 100 } } });
  const kinds = new Set([...first.entries, ...child.entries].map(({ type }) => type));
  expect(entrySchema.options.map(({ shape }) => shape.type.value).filter((type) => !kinds.has(type))).toEqual([
    "damaged",
  ]);
}

test("a version 1 tree opens, with every kind of entry", () => expectSample(sampleHome()));

test("a version 1 archive opens", async () => {
  const home = scratchFolder();
  await restoreTree(home, SAMPLE, undefined, signal);
  expectSample(home);
});

test("showing a loose transcript leaves it as it is", async () => {
  const file = path.join(sampleHome(), "xylon/shop/shop/fix-tax/session2.cosm");
  const before = fs.readFileSync(file);
  expect((await startWidgeon().cli(["xylon", "show", file])).stdout).toContain("assistant: Café: 19 %.");
  expect(fs.readFileSync(file)).toEqual(before);
});

test("a tree with a live session is saved, listed as both, and restored beside itself", async () => {
  const widgeon = startWidgeon();
  const name = path.basename(widgeon.cwd);
  const agent = await attachAgent(widgeon);
  await agent.exec(`return "greengage"`);
  expect((await widgeon.cli(["xylon", "save"])).stdout).toMatch(/^Saved 1 session/);
  expect(await agent.run("return api.xylon_list_trees()")).toMatchObject({ working: [{ name }], saved: [{ name }] });
  expect(await widgeon.cli(["xylon", "restore", name])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--as"),
  });
  await widgeon.cli(["xylon", "restore", name, "--as", "old copy"]);
  expect((await widgeon.cli(["xylon", "search", "greengage", "--tree", "old copy"])).stdout).toContain(
    "session1 turn 1",
  );
  expect(await agent.run("return api.xylon_get_node()")).toMatchObject({ sealed: false });
});

test("saving replaces an archive only when nothing in it would be lost", async () => {
  const home = sampleHome();
  const target = path.join(scratchFolder(), "shop.wxylon");
  for (const _again of [1, 2]) await saveTree(home, "shop", target, signal);
  const saved = fs.readFileSync(target);
  fs.rmSync(path.join(home, "xylon/shop/shop/fix-tax/session1.cosm"));
  await expect(saveTree(home, "shop", target, signal)).rejects.toThrow(/not replaced.*session1/);
  expect(fs.readFileSync(target)).toEqual(saved);
});

const sample = fs.readFileSync(SAMPLE);
test.each([
  ["climbs out", tarOf(manifest(), { path: "../../a/session1.cosm", body: "x" }), /points outside/],
  [
    "has an absolute path",
    tarOf(manifest(), { path: `${scratchFolder()}/session1.cosm`, body: "x" }),
    /points outside/,
  ],
  ["has a link", tarOf(manifest(), { path: "r", type: "SymbolicLink", linkpath: ".." }), /not a plain file/],
  ["has a stranger's file", tarOf(manifest(), { path: "config.json", body: "{}" }), /no part of/],
  ["has a name twice", tarOf(manifest(), manifest()), /EEXIST/],
  ["has no manifest", tarOf({ path: "tree.json", body: "{}" }), /no readable wxylon.json/],
  ["is from a later release", tarOf(manifest({ version: 2 })), /upgrade/],
  ["is cut short", sample.subarray(0, sample.length / 2), /not a usable/],
  ["lacks its last bytes", sample.subarray(0, -4), /not a usable/],
  [
    "has a wrong checksum",
    Buffer.concat([sample.subarray(0, -8), Buffer.alloc(4), sample.subarray(-4)]),
    /not a usable/,
  ],
  ["is empty", Buffer.alloc(0), /not a usable/],
  ["is text", Buffer.from("hello\n".repeat(500)), /not a usable/],
])("an archive that %s is refused, and leaves nothing", async (_fault, bytes, message) => {
  const folder = scratchFolder();
  const archive = path.join(folder, "bad.wxylon");
  fs.writeFileSync(archive, bytes);
  const restoring = restoreTree(path.join(folder, "home"), archive, undefined, signal);
  await expect(restoring).rejects.toMatchObject({ name: "DamagedArchive", message: expect.stringMatching(message) });
  expect(filesUnder(folder)).toEqual([archive]);
});

test("the name in a manifest stays one folder", async () => {
  const home = scratchFolder();
  fs.writeFileSync(path.join(home, "a.wxylon"), tarOf(manifest({ name: "../up" })));
  expect((await restoreTree(home, path.join(home, "a.wxylon"), undefined, signal)).path).toBe(`${home}/xylon/..~up`);
});
