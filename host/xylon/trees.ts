// A tree is one project's record. Its `tree.json` ties it to a repository, so two repositories of one name stay apart.
import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { parseJson } from "../../shared/parse-json.ts";
import { codeOf } from "../../shared/protocol/errors.ts";
import { privateFolder } from "../local/home.ts";
import { FORMAT_VERSION } from "./format.ts";
import { foldersIn, type Place, slotsFolder, toSegment, treeFolder, xylonFolder } from "./layout.ts";
import type { WorkingCopy } from "./working-copy.ts";

export const TREE_FILE = "tree.json";
export const ARCHIVE_SUFFIX = ".wxylon";
/** Trees are built under this prefix and then renamed, so none is ever seen half made. */
const STAGING_PREFIX = ".staging-";

const treeSchema = z.object({ version: z.int(), source: z.string(), createdAt: z.string() });
export type Tree = z.output<typeof treeSchema>;

export function readTree(folder: string): Tree | undefined {
  const file = path.join(folder, TREE_FILE);
  if (!fs.existsSync(file)) return undefined;
  return treeSchema.safeParse(parseJson(new TextDecoder().decode(fs.readFileSync(file)))).data;
}

export function treeNames(home: string): string[] {
  return foldersIn(xylonFolder(home)).filter((name) => !name.startsWith(STAGING_PREFIX));
}

export function archiveFile(home: string, name: string): string {
  return path.join(xylonFolder(home), name + ARCHIVE_SUFFIX);
}

export function stagingFolder(home: string): fs.DisposableTempDir {
  return fs.mkdtempDisposableSync(path.join(privateFolder(xylonFolder(home)), STAGING_PREFIX));
}

/** False when the name is taken: a rename never replaces a folder that holds anything. */
export function publishTree(staged: string, home: string, name: string): boolean {
  try {
    fs.renameSync(staged, treeFolder(home, name));
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT" || !fs.existsSync(treeFolder(home, name))) throw error;
    return false;
  }
}

export function repoNameOf(source: string): string {
  return toSegment(path.basename(source).replace(/(?<=.)\.git$/, ""));
}

/** A slot's folder spells out its place: `slots/PROJECT/REPO/ISSUE`. */
function slotAt(home: string, folder: string): Place | undefined {
  const slots = slotsFolder(home);
  if (!fs.existsSync(slots)) return undefined;
  const [project, repo, issue, ...deeper] = path.relative(fs.realpathSync(slots), folder).split(path.sep);
  return project && repo && issue && project !== ".." && deeper.length === 0 ? { project, repo, issue } : undefined;
}

/** The tree of a working copy, if it has one yet. */
export function findProject(home: string, copy: WorkingCopy): string | undefined {
  const base = repoNameOf(copy.source);
  const isOurs = (name: string): boolean =>
    name.startsWith(base) &&
    /^(-\d+)?$/.test(name.slice(base.length)) &&
    readTree(treeFolder(home, name))?.source === copy.source;
  return slotAt(home, copy.folder)?.project ?? treeNames(home).find(isOurs);
}

function makeProject(home: string, source: string): string {
  const base = repoNameOf(source);
  using staging = stagingFolder(home);
  const staged = staging.path;
  const tree: Tree = { version: FORMAT_VERSION, source, createdAt: new Date().toISOString() };
  fs.writeFileSync(path.join(staged, TREE_FILE), `${JSON.stringify(tree)}\n`, { mode: 0o600 });
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base}-${number}`;
    if (publishTree(staged, home, name) || readTree(treeFolder(home, name))?.source === source) return name;
  }
}

/** Makes the project's tree on first need. */
export function placeOf(home: string, copy: WorkingCopy): Place {
  const issue = toSegment(copy.branch ?? path.basename(copy.folder));
  const project = findProject(home, copy) ?? makeProject(home, copy.source);
  return { project, repo: slotAt(home, copy.folder)?.repo ?? repoNameOf(copy.source), issue };
}
