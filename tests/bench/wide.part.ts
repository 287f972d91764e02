// Every verb through every door, on pages of three sizes and on real ones.
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Rig, serve, startAll } from "../support/rig.ts";
import { cliDoor, type Door, mcpDoor, nodeDoor } from "./support/doors.ts";
import { isChosen, ROUNDS, takeTurns } from "./support/measure.ts";
import { pythonDocs } from "./support/places.ts";
import { publish } from "./support/report.ts";
import { benchWidget, otherCases, pageCases, realPageCases, type VerbCase } from "./support/verb-cases.ts";
import { workbench } from "./support/workbench.ts";

const SIZES = { small: 200, large: 10_000, huge: 100_000 };
const REAL_PAGES = ["library/os.html", "library/stdtypes.html", "contents.html", "genindex-all.html"];
/** There are hundreds of cells, so each gets fewer rounds and less time than a race between tools. */
const PACE = { rounds: Math.min(ROUNDS, 3), restMs: 10, budgetMs: 400 };

type Table = Map<string, Map<string, number | string>>;
const tables: Record<string, Table> = {
  "By page size": new Map(),
  "On real pages": new Map(),
  "Other verbs": new Map(),
};
let rig: Rig;
let doors: Door[];

beforeAll(async () => {
  rig = await startAll({ config: (cwd) => ({ allow: { write: [cwd], bash: ["echo done"] } }) });
  rig.routes["/plain.html"] = "<!doctype html><title>Plain</title>";
  doors = [mcpDoor(rig), cliDoor(rig), await nodeDoor(rig)];
});

afterAll(() => {
  for (const [heading, table] of Object.entries(tables)) {
    const columns = [...new Set([...table.values()].flatMap((cells) => [...cells.keys()]))];
    const rows = [...table].map(([verb, cells]) => [verb, ...columns.map((column) => cells.get(column))]);
    publish("benchmarks-verbs", heading, [["Median ms", ...columns], ...rows]);
  }
});

async function timeCase(door: Door, url: string, { before = [], call, after = [], proof, shows }: VerbCase) {
  const { send } = door;
  const entrant = {
    name: call[0],
    async prepare() {
      await rig.inPage(url, "globalThis.reset?.()");
      for (const each of before) await send(each);
    },
    run: () => send(call),
    async verify(answer: string) {
      if (shows) expect(answer).toMatch(shows);
      if (proof) expect(await rig.inPage(url, proof), proof).toBe(true);
      for (const each of after) await send(each);
    },
  };
  return (await takeTurns([entrant], PACE)).get(entrant.name).median;
}

/** A verb that fails is marked, and fails the part, but the others are still timed. */
async function fillColumn(heading: string, column: string, door: Door, url: string, cases: VerbCase[]) {
  await door.send(["drive", url, { why: "time the verbs" }]);
  for (const each of cases) {
    const label = each.label ?? each.call[0];
    if (!isChosen(label)) continue;
    const cell = await timeCase(door, url, each).catch(async (error) => {
      expect.soft(true, `${label}, ${column}: ${(error.cause ?? error).message}`).toBe(false);
      // A failed action would skip the next ones.
      await door.send(["drain"]).catch(() => undefined);
      return "failed";
    });
    tables[heading].set(label, (tables[heading].get(label) ?? new Map()).set(column, cell));
  }
  await door.send(["close_tab"]);
}

function serveWorkbench(name: string, elements: number) {
  rig.routes[`/${name}`] = rig.routes[`/${name}-again`] = workbench(elements);
  return `${rig.origin}/${name}`;
}

for (const [size, elements] of Object.entries(SIZES)) {
  test.each(["MCP", "CLI", "Node"])(`${size} %s`, async (name) => {
    const url = serveWorkbench(size, elements);
    const door = doors.find((each) => each.name === name);
    await fillColumn("By page size", `${size} ${name}`, door, url, pageCases(url));
  });
}

test("real pages", async () => {
  const { origin } = await serve(pythonDocs());
  for (const page of REAL_PAGES) {
    await fillColumn("On real pages", path.basename(page, ".html"), doors[0], `${origin}/${page}`, realPageCases);
  }
});

test("other verbs", async () => {
  fs.mkdirSync(path.join(rig.home, "widgets"), { recursive: true });
  fs.writeFileSync(path.join(rig.home, "widgets/bench.ts"), benchWidget(serveWorkbench("modelled", SIZES.small)));
  const url = serveWorkbench("small", SIZES.small);
  for (const door of doors) await fillColumn("Other verbs", door.name, door, url, otherCases(rig.origin));
});
