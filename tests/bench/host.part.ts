// Searching files and history, and recording it, with no browser.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { rgPath } from "@vscode/ripgrep";
import { glob } from "tinyglobby";
import { afterAll, expect, test } from "vitest";
import { decodeCosm, encodeCosm, encodeEntry } from "../../host/xylon/format.ts";
import { filesUnder, startWidgeon } from "../support/rig.ts";
import { connectClient } from "./support/doors.ts";
import { type Entrant, takeTurns } from "./support/measure.ts";
import { PROJECT } from "./support/places.ts";
import { publish, show, times, verdict } from "./support/report.ts";

const FILES = 50_000;
const FILES_IN_A_FOLDER = 50;
const SESSIONS = 1000;
const TURNS_IN_A_SESSION = 50;

const rows = [];
const prose = filesUnder(path.join(PROJECT, "man"))
  .filter((file) => file.endsWith(".md"))
  .flatMap((file) => fs.readFileSync(file, "utf8").split("\n"));

/** Some lines of the manual: the same ones for the same number. */
function passage(number: number, lines: number) {
  const start = (number * 7919) % (prose.length - lines);
  return prose.slice(start, start + lines).join("\n");
}

afterAll(() =>
  publish("benchmarks-verbs", "Files and history", [["Work", "Median ms", "Beside", "Ratio", "Goal"], ...rows]),
);

async function compare(work: string, limit: number, ours: Omit<Entrant, "name">, other: Entrant, pace = {}) {
  const timings = await takeTurns([{ name: work, ...ours }, other], pace);
  const [ms, otherMs] = [...timings.values()].map((timing) => timing.median);
  const ratio = ms / otherMs;
  rows.push([work, ms, `${other.name}, ${show(otherMs)}`, times(ratio), verdict(`${limit}×`, ratio <= limit)]);
}

function plantTree(root: string) {
  for (let number = 0; number < FILES; number++) {
    const group = Math.floor(number / FILES_IN_A_FOLDER);
    const folder = path.join(root, `package-${group % 40}`, `part-${group}`);
    if (number % FILES_IN_A_FOLDER === 0) fs.mkdirSync(folder, { recursive: true });
    const isRare = number % 500 === 0;
    const text = `everywhere_word\n${passage(number, 20)}\n${isRare ? "rare_word\n" : ""}`;
    fs.writeFileSync(path.join(folder, `file-${number}.${isRare ? "md" : "ts"}`), text);
  }
}

test("grep and glob", async () => {
  const widgeon = startWidgeon();
  const { cwd } = widgeon;
  plantTree(cwd);
  const api = await connectClient(widgeon);
  const finds = (count: number, run: () => Promise<number>) => ({ run, verify: (found) => expect(found).toBe(count) });
  async function ripgrep(word: string) {
    const { stdout } = await promisify(execFile)(rgPath, ["--no-config", "-n", word, "."], { cwd, maxBuffer: 1 << 28 });
    return stdout.split("\n").length - 1;
  }
  const searches = [
    { word: "rare_word", pattern: "**/*.md", count: FILES / 500 },
    { word: "everywhere_word", pattern: "**/*.*", count: FILES },
  ];
  for (const { word, pattern, count } of searches) {
    const matches = `${count.toLocaleString("en")} matches`;
    const [ourGrep, ourGlob] = [() => api.grep(word), () => api.glob(pattern)].map((search) =>
      finds(count, async () => (await search()).total),
    );
    await compare(`grep, ${matches}`, 1.5, ourGrep, { name: "ripgrep", ...finds(count, () => ripgrep(word)) });
    const bareGlob = finds(count, async () => (await glob(pattern, { cwd })).length);
    await compare(`glob, ${matches}`, 1.5, ourGlob, { name: "tinyglobby", ...bareGlob });
  }
});

/** Siblings of one real, sealed session. Each has a word of its own. */
function plantSessions(home: string) {
  const model = filesUnder(home).find((file) => file.endsWith(".cosm"));
  const { header } = decodeCosm(fs.readFileSync(model), model);
  for (let number = 2; number <= SESSIONS; number++) {
    const entries = Array.from({ length: TURNS_IN_A_SESSION }, (_, index) => {
      const [code, output] = [`print("ticket${number}x")`, passage(number * TURNS_IN_A_SESSION + index, 8)];
      return encodeEntry({ type: "exec", at: header.createdAt, turn: index + 1, code, output, ok: true, ms: 1 });
    });
    const name = `session${number}`;
    const cosm = { header: { ...header, name, turns: entries.length }, body: Buffer.from(entries.join("")) };
    fs.writeFileSync(path.join(path.dirname(model), `${name}.cosm`), encodeCosm(cosm));
  }
}

test("xylon_search", async () => {
  const widgeon = startWidgeon();
  await widgeon.cli(["exec", "-e", "1"]);
  plantSessions(widgeon.home);
  const api = await connectClient(widgeon);
  const searches = [
    {
      name: "a rare word",
      run: (round: number) => api.xylon_search(`ticket${500 + round}x`),
      verify: (found, round: number) => expect(JSON.stringify(found)).toContain(`session${500 + round}`),
    },
    {
      name: "common words",
      run: () => api.xylon_search("the person"),
      verify: (found) => expect(found.omitted).toBeGreaterThan(SESSIONS / 2),
    },
  ];
  for (const [name, { first, median }] of await takeTurns(searches)) {
    const cold = name === searches[0].name ? `its first run, ${show(first)}` : undefined;
    rows.push([`xylon_search, ${name}`, median, cold, undefined, verdict("100 ms", median < 100)]);
  }
});

test("recording", async () => {
  async function sessionAt(turn: number) {
    const widgeon = startWidgeon();
    const api = await connectClient(widgeon);
    const run = () => api.handoff("Rotated the keys.");
    for (let done = 1; done < turn; done++) await run();
    return {
      name: `turn ${turn}`,
      run,
      verify: (checkpoint, round: number) => expect(checkpoint.turn).toBe(turn + round),
    };
  }
  await compare("Recording turn 10,000", 1.2, await sessionAt(10_000), await sessionAt(10), { rounds: 200, restMs: 0 });
});
