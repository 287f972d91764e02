// ripgrep searches. Its output is split by file, and only the lines that are returned are taken apart.
import fs from "node:fs";
import path from "node:path";
import { argumentError, limitError, WidgeonError } from "../../shared/protocol/errors.ts";
import type { InputOf, OutputOf } from "../../shared/verbs/contract.ts";
import type { fileVerbs, Match } from "../../shared/verbs/files.ts";
import { requireRead } from "../session/consent/reading.ts";
import { redact } from "../session/secrets/hooks.ts";
import { vaultOf } from "../session/secrets/vault.ts";
import type { HostCall, Session } from "../session/types.ts";
import { osError } from "./errors.ts";
import { PRUNED_FOLDERS } from "./pruned.ts";
import { type ProgramResult, runProgram } from "./run-program.ts";

type Grep = typeof fileVerbs.grep;

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const TIMEOUT_MS = 120_000;
const MAX_LINE_CHARACTERS = 500;
const FOUND_NOTHING = 1;
const HAD_TROUBLE = 2;

interface FileHits {
  name: string;
  /** As ripgrep prints them: `12:text` for a match, `12-text` for context. */
  lines: string;
}

async function ripgrep(
  input: InputOf<Grep>,
  call: HostCall,
  args: string[],
  where: { cwd: string; input?: string },
): Promise<ProgramResult> {
  const { rgPath } = await import("@vscode/ripgrep");
  const matching = [
    "--no-config",
    "--crlf",
    ...(input.ignore_case ? ["--ignore-case"] : []),
    `--regexp=${input.pattern}`,
  ];
  const limits = { maxBytes: MAX_OUTPUT_BYTES, timeoutMs: TIMEOUT_MS, signal: call.signal };
  const result = await runProgram(rgPath, [...matching, ...args], { ...where, ...limits, isAlone: true });
  const narrow = "Narrow the pattern, path or glob.";
  if (result.ended === "flood") throw limitError(`grep: over ${MAX_OUTPUT_BYTES >> 20} MiB of lines match. ${narrow}`);
  if (result.ended === "timeout") {
    throw new WidgeonError("TimeoutError", "timeout", `grep ran for two minutes. ${narrow}`);
  }
  return result;
}

function searchArguments({ glob, include_ignored, context }: InputOf<Grep>, target: string): string[] {
  return [
    ...["--hidden", "--no-ignore", "--heading", "--null", "--with-filename", "--line-number", "--no-context-separator"],
    `--context=${context}`,
    ...(glob ? [`--glob=${glob}`] : []),
    // A later glob wins, so the agent's cannot bring a pruned folder back.
    ...(include_ignored ? [] : [...PRUNED_FOLDERS].map((name) => `--glob=!${name}/`)),
    target,
  ];
}

/** Each file is its name, a NUL and its lines, with an empty line before the next. */
function splitByFile(output: string): FileHits[] {
  const files: FileHits[] = [];
  for (let start = 0, nul = output.indexOf("\0"); nul !== -1; nul = output.indexOf("\0", start)) {
    const gap = output.slice(nul).search(/\n\r?\n|$/) + nul;
    files.push({ name: output.slice(start, nul), lines: output.slice(nul + 1, gap) });
    start = output.indexOf("\n", gap + 1) + 1 || output.length;
  }
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function holdsKnownSecret(session: Session, text: string): boolean {
  return vaultOf(session).book.spansIn(text).length > 0;
}

/** Lines are matched again as the agent will see them, or a pattern could guess a secret letter by letter. */
async function withoutGuesses(
  files: FileHits[],
  input: InputOf<Grep>,
  call: HostCall,
  cwd: string,
): Promise<FileHits[]> {
  const checked: FileHits[] = [];
  for (const { name, lines } of files) {
    if (!holdsKnownSecret(call.session, lines)) {
      checked.push({ name, lines });
      continue;
    }
    const shown = redact(call.session, lines, "agent").split("\n");
    const texts = shown.map((line) => line.replace(/^\d+[:-]/, "")).join("\n");
    const again = await ripgrep(input, call, ["--line-number", "-"], { cwd, input: texts });
    const stillMatch = new Set(again.stdout.split("\n").map((line) => Number.parseInt(line, 10) - 1));
    const marked = shown.map((line, index) => (stillMatch.has(index) ? line : line.replace(/^(\d+):/, "$1-")));
    checked.push({ name, lines: marked.join("\n") });
  }
  return checked;
}

function countMatches({ lines }: FileHits): number {
  return lines.match(/(?:^|\n)\d+:/g)?.length ?? 0;
}

function shorten(call: HostCall, text: string): string {
  if (text.length <= MAX_LINE_CHARACTERS) return text;
  // Redacted before it is cut, since half of a secret would not be recognised.
  const start = redact(call.session, text, "agent").slice(0, MAX_LINE_CHARACTERS);
  return `${start}… (${text.length} characters)`;
}

/** The first `room` matches of one file, each with its context. */
function takeMatches(file: string, { lines }: FileHits, room: number, context: number): Match[] {
  const all = lines.split("\n").flatMap((line) => {
    const [, number, mark, text = ""] = /^(\d+)([:-])(.*?)\r?$/s.exec(line) ?? [];
    return number ? [{ path: file, line: Number(number), text, ...(mark === "-" && { context: true }) }] : [];
  });
  const matched = all.filter((each) => !each.context).slice(0, room);
  const wanted = new Set(
    matched.flatMap(({ line }) => Array.from({ length: 2 * context + 1 }, (_, at) => line - context + at)),
  );
  const lastMatch = matched.at(-1)?.line ?? 0;
  return all.filter((each) => wanted.has(each.line) && (each.context || each.line <= lastMatch));
}

function reportTrouble({ exitCode, stdout, stderr }: ProgramResult, isFolder: boolean, call: HostCall): void {
  if (exitCode === 0 || exitCode === FOUND_NOTHING) return;
  const complaints = stderr.trim().replace(/^rg: /gm, "");
  const isAboutFiles = exitCode === HAD_TROUBLE && /\(os error \d+\)$/m.test(complaints);
  if (/No files were searched/.test(complaints)) return;
  if (!isAboutFiles && exitCode === HAD_TROUBLE) {
    throw argumentError(`grep: ${complaints.split("\n\nConsider")[0]}\nPatterns are Rust regular expressions.`);
  }
  if (!isAboutFiles || (!isFolder && stdout === "")) {
    throw osError("grep_failed", `grep failed: ${complaints || exitCode}`);
  }
  const [first, ...others] = complaints.split("\n");
  call.notice(`grep could not read ${first}${others.length > 0 ? `, and ${others.length} more` : ""}.`);
}

export async function grepFiles(input: InputOf<Grep>, call: HostCall): Promise<OutputOf<Grep>> {
  const real = await requireRead(call, input.path);
  const stats = fs.statSync(real);
  if (!stats.isDirectory() && !stats.isFile()) throw osError("not_a_file", `${real} is neither a file nor a folder.`);
  const cwd = stats.isDirectory() ? real : path.dirname(real);
  const result = await ripgrep(input, call, searchArguments(input, `./${path.relative(cwd, real)}`), { cwd });
  reportTrouble(result, stats.isDirectory(), call);
  if (stats.isFile() && /binary file matches/.test(result.stdout) && !/(^|\0|\n)\d+:/.test(result.stdout)) {
    call.notice(`grep: ${input.path} is binary, so its lines are not shown.`);
  }

  const found = splitByFile(result.stdout);
  const files = holdsKnownSecret(call.session, result.stdout) ? await withoutGuesses(found, input, call, cwd) : found;
  const taken: Match[][] = [];
  let total = 0;
  for (const file of files) {
    if (total < input.limit) {
      taken.push(takeMatches(path.join(cwd, file.name), file, input.limit - total, input.context));
    }
    total += countMatches(file);
  }
  if (total > input.limit) {
    call.notice(`grep: the first ${input.limit} of ${total} matching lines. Narrow the search, or raise limit.`);
  }
  return { $list: taken.flat().map((match) => ({ ...match, text: shorten(call, match.text) })), total };
}
