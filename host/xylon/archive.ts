// A `.wxylon` archive is a gzipped tar of one tree: a manifest, `tree.json`, and every transcript, sealed.
// An archive may come from anywhere, so only those names are unpacked, and nothing is placed until all of it reads.
import fs from "node:fs";
import path from "node:path";
import { finished, pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { create, entries, type ReadEntry } from "tar";
import { z } from "zod";
import { parseJson } from "../../shared/parse-json.ts";
import { argumentError, limitError, messageOf, WidgeonError } from "../../shared/protocol/errors.ts";
import { privateFolder } from "../local/home.ts";
import { replaceFileBy } from "../local/replace-file.ts";
import { encodeCosm, FORMAT_VERSION } from "./format.ts";
import {
  idOf,
  isSegment,
  placesIn,
  SESSION_NAME,
  sessionsIn,
  toSegment,
  transcriptFile,
  treeFolder,
} from "./layout.ts";
import { orSkip, peekHeader, readCosm } from "./reading.ts";
import { sealed } from "./sealing.ts";
import { publishTree, stagingFolder, TREE_FILE } from "./trees.ts";

const MANIFEST = "wxylon.json";
const MAX_ENTRIES = 200_000;
const MAX_UNPACKED_BYTES = 4 * 1024 ** 3;

const manifestSchema = z.object({ version: z.int(), name: z.string(), savedAt: z.string() });

export interface Archived {
  name: string;
  path: string;
  sessions: number;
}

/** A live session is saved as it stands. A damaged transcript is saved byte for byte, since some of it may be rescued. */
function copyTranscript(file: string, copy: string): void {
  const isLive = orSkip(() => peekHeader(file))?.sealedAt === null;
  const cosm = isLive ? orSkip(() => readCosm(file)) : undefined;
  if (cosm?.header.sealedAt !== null) fs.copyFileSync(file, copy);
  else fs.writeFileSync(copy, encodeCosm(sealed(cosm, { status: "unfinished" })), { mode: 0o600 });
}

/** Two trees may each have a `session1`, so a session is known by its start too. */
function isSameSession(file: string, other: string): boolean {
  const startOf = (each: string): string | undefined => orSkip(() => peekHeader(each))?.createdAt;
  return fs.existsSync(other) && startOf(file) === startOf(other);
}

/** An archive may be the last copy of sessions that were deleted since, or of another tree altogether. */
async function refuseToLose(home: string, name: string, target: string, signal: AbortSignal): Promise<void> {
  using staging = stagingFolder(home);
  const staged = staging.path;
  try {
    const transcripts = await unpack(target, staged, signal);
    const lost = transcripts.find(
      (each) => !isSameSession(path.join(staged, each), path.join(treeFolder(home, name), each)),
    );
    if (lost) throw new Error(`it holds ${lost}, which the working tree does not`);
  } catch (error) {
    signal.throwIfAborted();
    const message = `${target} was not replaced: ${messageOf(error)}. Move it away, or save elsewhere with --out FILE.`;
    throw new WidgeonError("FileExistsError", "exists", message);
  }
}

/** Replaces `target` only once the new archive is whole. */
export async function saveTree(home: string, name: string, target: string, signal: AbortSignal): Promise<Archived> {
  if (fs.existsSync(target)) await refuseToLose(home, name, target, signal);
  using staging = stagingFolder(home);
  const staged = staging.path;
  const manifest = { version: FORMAT_VERSION, name, savedAt: new Date().toISOString() };
  fs.writeFileSync(path.join(staged, MANIFEST), `${JSON.stringify(manifest)}\n`, { mode: 0o600 });
  const described = [TREE_FILE].filter((file) => fs.existsSync(path.join(treeFolder(home, name), file)));
  for (const file of described) fs.copyFileSync(path.join(treeFolder(home, name), file), path.join(staged, file));
  const sessions = placesIn(home, name).flatMap((place) => sessionsIn(home, place));
  for (const address of sessions) {
    const folder = privateFolder(staged, address.repo, address.issue);
    copyTranscript(transcriptFile(home, address), path.join(folder, `${address.name}.cosm`));
  }
  // With `./` in front, tar does not take a repository named `@scope` for another archive to include.
  const files = [MANIFEST, ...described, ...sessions.map((address) => `./${idOf(address)}.cosm`)];
  const archive = create({ cwd: staged, gzip: { level: 1 }, portable: true, strict: true }, files);
  await replaceFileBy(target, (draft) =>
    pipeline(archive, fs.createWriteStream(draft, { mode: 0o600, flush: true }), { signal }),
  );
  return { name, path: target, sessions: sessions.length };
}

function isTranscriptPath(segments: string[]): boolean {
  const { name, ext } = path.parse(segments[2] ?? "");
  return segments.length === 3 && ext === ".cosm" && SESSION_NAME.test(name);
}

/** The entry's path inside the tree, or undefined for a folder, which is made as its files need it. */
function placeOfEntry({ path: written, type }: ReadEntry): string[] | undefined {
  const segments = written.replace(/^\.\/|\/$/g, "").split("/");
  const label = `its entry ${JSON.stringify(written)}`;
  if (type === "Directory" && /^\.\/?$/.test(written)) return undefined;
  if (!segments.every(isSegment)) throw new Error(`${label} points outside the archive's folder`);
  if (type === "Directory") return undefined;
  if (type !== "File") throw new Error(`${label} is a ${type}, not a plain file`);
  if (isTranscriptPath(segments) || [MANIFEST, TREE_FILE].includes(segments.join("/"))) return segments;
  throw new Error(`${label} is no part of a xylon tree`);
}

/** tar stops at its end mark, ahead of gzip's checksum, so the rest is read here. */
async function* checkedEntries(archive: string, signal: AbortSignal): AsyncGenerator<ReadEntry> {
  await using unzipped = fs.createReadStream(archive).compose(createGunzip(), { signal });
  yield* entries(unzipped.iterator({ destroyOnReturn: false }), { strict: true });
  await finished(unzipped.resume());
}

/** Gives the transcripts' paths inside the tree. */
async function unpack(archive: string, staged: string, signal: AbortSignal): Promise<string[]> {
  const totals = { entries: 0, bytes: 0 };
  const transcripts: string[] = [];
  for await (const entry of checkedEntries(archive, signal)) {
    totals.bytes += entry.size;
    if (++totals.entries > MAX_ENTRIES || totals.bytes > MAX_UNPACKED_BYTES) {
      throw limitError(`it holds more than ${MAX_ENTRIES} entries or 4 GiB`);
    }
    const segments = placeOfEntry(entry);
    if (!segments) continue;
    if (isTranscriptPath(segments)) transcripts.push(segments.join("/"));
    privateFolder(staged, ...segments.slice(0, -1));
    await fs.promises.writeFile(path.join(staged, ...segments), entry.body, { flag: "wx", mode: 0o600, signal });
  }
  return transcripts;
}

function takeManifest(staged: string): z.output<typeof manifestSchema> {
  const file = path.join(staged, MANIFEST);
  const manifest = orSkip(() => manifestSchema.parse(parseJson(fs.readFileSync(file, "utf8"))));
  if (!manifest) throw new Error(`it has no readable ${MANIFEST}`);
  if (manifest.version > FORMAT_VERSION) throw new Error(`it has format version ${manifest.version}; upgrade Widgeon`);
  fs.rmSync(file);
  return manifest;
}

async function stage(
  archive: string,
  staged: string,
  signal: AbortSignal,
): Promise<{ name: string; sessions: number }> {
  try {
    const sessions = (await unpack(archive, staged, signal)).length;
    return { name: toSegment(takeManifest(staged).name), sessions };
  } catch (error) {
    signal.throwIfAborted();
    const message = `${archive} is not a usable archive: ${messageOf(error)}. Nothing was restored.`;
    throw new WidgeonError("DamagedArchive", "damaged", message);
  }
}

/** Never touches a working tree: one of the same name is a refusal. */
export async function restoreTree(
  home: string,
  archive: string,
  as: string | undefined,
  signal: AbortSignal,
): Promise<Archived> {
  if (as !== undefined && toSegment(as) !== as) throw argumentError(`${JSON.stringify(as)} cannot be a folder's name.`);
  using staging = stagingFolder(home);
  const staged = staging.path;
  const { name: savedName, sessions } = await stage(archive, staged, signal);
  const name = as ?? savedName;
  if (publishTree(staged, home, name)) return { name, path: treeFolder(home, name), sessions };
  const message = `A working tree "${name}" exists, and was left as it is. Restore beside it with --as NAME.`;
  throw new WidgeonError("FileExistsError", "exists", message);
}
