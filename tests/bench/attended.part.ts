// The verbs that need a person or another agent, through each door. Both are stand-ins that answer as soon as they can.
import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { profileSavingTo } from "../support/browser.ts";
import { makeRepository, SCRIPTED_AGENT, script, seatApprover } from "../support/children.ts";
import { atPanel } from "../support/panel.ts";
import { scratchFolder, startAll, startWidgeon } from "../support/rig.ts";
import { saveWidget } from "../support/widgets.ts";
import { DOORS, type Door } from "./support/doors.ts";
import { isChosen, ROUNDS, takeTurns } from "./support/measure.ts";
import { publish } from "./support/report.ts";
import { benchWidget } from "./support/verb-cases.ts";
import { workbench } from "./support/workbench.ts";

const PACE = { rounds: Math.min(ROUNDS, 3), restMs: 10 };
const FILE_SIZES = { "1 KB": 1000, "20 MB": 20_000_000 };

interface Case {
  /** Neither is timed. `after` may check the effect. */
  before?(): unknown;
  after?(): unknown;
  /** Its result is kept as `last`. */
  call: string;
  shows: RegExp;
  /** Plays the person, when they must do more than press Allow. */
  around?(call: () => Promise<void>): Promise<unknown>;
}

const rows = new Map<string, Record<string, number>>();
afterAll(() => {
  const names = Object.keys(DOORS);
  const lines = [...rows].map(([verb, cells]) => [verb, ...names.map((name) => cells[name])]);
  publish("benchmarks-verbs", "With a person or an agent", [["Median ms", ...names], ...lines]);
});

async function timeCases(door: Door, cases: Record<string, Case>) {
  for (const [name, { before, call, after, shows, around = (plain) => plain() }] of Object.entries(cases)) {
    if (!isChosen(name)) continue;
    let answer = "";
    async function send() {
      answer = await door.exec(`return (globalThis.last = await api.${call})`);
    }
    async function verify() {
      expect(answer).toMatch(shows);
      await after?.();
    }
    const timings = await takeTurns([{ name, prepare: before, run: () => around(send), verify }], PACE);
    rows.set(name, { ...rows.get(name), [door.name]: timings.get(name).median });
  }
}

test.each(Object.entries(DOORS))("with a person, %s", async (_name, openDoor) => {
  const rig = await startAll({ profile: profileSavingTo(scratchFolder()) });
  const panel = atPanel(rig);
  const door = await openDoor(rig);
  const url = `${rig.origin}/workbench`;
  rig.routes["/workbench"] = workbench(10_000);
  saveWidget(rig.home, "bench.ts", benchWidget(url));
  await door.exec('await api.use_widget("bench")');

  for (const [size, bytes] of Object.entries(FILE_SIZES)) {
    const content = Buffer.alloc(bytes, "widgeon ");
    fs.writeFileSync(path.join(rig.cwd, "sent.txt"), content);
    rig.routes["/report.txt"] = (_request, response) => response.end(content);
    await timeCases(door, {
      [`upload, ${size}`]: {
        before: () => rig.inPage(url, "reset()"),
        call: `upload('button"File"', "sent.txt")`,
        shows: /ok/,
        after: async () => expect(await rig.inPage(url, 'byId("file").files[0].size')).toBe(bytes),
      },
      [`download, ${size}`]: {
        before: () => fs.rmSync(path.join(rig.cwd, "saved.txt"), { force: true }),
        call: `download('link"Report"', { to: "saved.txt" })`,
        shows: /saved\.txt/,
        after: () => expect(fs.readFileSync(path.join(rig.cwd, "saved.txt")).equals(content)).toBe(true),
      },
    });
  }

  let secrets = 0;
  await timeCases(door, {
    draft_widget: {
      before: () => door.exec(`api.type_text('textbox"Name"', "Ada"); await api.click('row"key-7"/button"Delete"')`),
      call: 'draft_widget({ transition: "drop", params: { key: "key-7" }, last: 2 })',
      shows: /row"\$key"/,
    },
    check_widget: { call: 'check_widget("bench")', shows: /1 target found|found: 1/ },
    instruct: { call: 'instruct("Look it over")', around: (send) => panel.answering("Done", send), shows: /done/ },
    ask_secret: {
      call: 'ask_secret("key")',
      around: (send) => panel.giveSecret(`bench-secret-${++secrets}`, send),
      shows: /\{\{secret:key/,
    },
    reveal: {
      before: () => door.exec('globalThis.handle = await api.extract_secret("#code")'),
      call: "reveal(handle)",
      shows: /workbench-7f3a/,
    },
  });

  const [name] = /session\d+/.exec(await door.exec("return (await api.xylon_get_node()).name"));
  await timeCases(await openDoor(rig), {
    browser_exec: { call: `browser_exec("${name}", "api.get_state()")`, shows: /Workbench/ },
  });
  rig.person.answer = null;
});

test.each(Object.entries(DOORS))("with an agent, %s", async (_name, openDoor) => {
  const config = { agent: { command: SCRIPTED_AGENT }, boards: { billing: makeRepository("billing") } };
  const widgeon = startWidgeon({ cwd: makeRepository("shop", "tax"), config });
  await seatApprover(widgeon.home);
  const parent = await openDoor(widgeon);
  const prompt = script({ say: "Finished." });
  const launch = () =>
    parent.exec(`globalThis.child = await api.agent({ prompt: ${prompt}, wait: false });
    await api.agent_wait(child.session)`);
  const stop = () => parent.exec("await api.agent_stop(last.session)");
  async function answered() {
    expect(await parent.exec("return (await api.agent_wait(last.session)).answer")).toContain("Finished.");
    await stop();
  }

  await timeCases(parent, {
    agent: { call: `agent({ prompt: ${prompt} })`, shows: /done.*Finished/s },
    session_fork: { call: `session_fork({ prompt: ${prompt} })`, shows: /session/, after: answered },
    agent_send: { before: launch, call: `agent_send(child.session, ${prompt})`, shows: /session/, after: answered },
    agent_wait: { before: launch, call: "agent_wait(child.session)", shows: /Finished/, after: stop },
    agent_stop: { before: launch, call: "agent_stop(child.session)", shows: /stopped|done/ },
    sessions: {
      before: launch,
      call: "sessions()",
      shows: /idle/,
      after: () => parent.exec("await api.agent_stop(child.session)"),
    },
    fork_agent: { call: `fork_agent("billing", { prompt: ${prompt} })`, shows: /billing/, after: answered },
    move_agent: {
      before: launch,
      call: `move_agent("billing", { session: child.session, prompt: ${prompt} })`,
      shows: /billing/,
      after: answered,
    },
  });
});
