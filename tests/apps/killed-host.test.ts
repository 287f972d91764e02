// The host is killed outright at 100 seeded moments: two in three among writes and edits, the rest while it seals.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { attachAgent, startWidgeon } from "../support/rig.ts";

const MOMENTS = await fc.sample(fc.integer({ min: 0, max: 1000 }), { seed: 20, numRuns: 100, unbiased: true });
const BODY = "a line of some length, to make the file slow to write\n".repeat(20_000);
const contentOf = (version) => `<${version}>\n${BODY}`;

/** Turn N takes both files to version N. The noise makes the transcript slow to compress. */
function codeOf(turn) {
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(20_000))).join(" ");
  return `await api.write_file("written", "<${turn}>\\n" + ${JSON.stringify(BODY.slice(0, BODY.indexOf("\n") + 1))}.repeat(20000));
    await api.edit_file("edited", "<${turn - 1}>", "<${turn}>");
    return "finished-${turn}."; // ${noise}`;
}

async function startSession(widgeon) {
  for (const name of ["written", "edited"]) fs.writeFileSync(path.join(widgeon.cwd, name), contentOf(0));
  const agent = await attachAgent(widgeon);
  const ended = new Promise((resolve) => (agent.client.onclose = resolve));
  const state = { acknowledged: 0 };
  async function takeTurn() {
    const turn = state.acknowledged + 1;
    expect(await agent.exec(codeOf(turn))).toBe(`finished-${turn}.`);
    state.acknowledged = turn;
  }
  await takeTurn();
  return { agent, ended, state, takeTurn };
}

function kill(pid) {
  try {
    process.kill(pid, "SIGKILL");
    return true;
  } catch {
    return false;
  }
}

async function killWhileWriting({ agent, takeTurn }, fraction) {
  const started = performance.now();
  await takeTurn();
  setTimeout(() => kill(agent.pid), fraction * 2 * (performance.now() - started));
  await expect(async () => {
    for (;;) await takeTurn();
  }).rejects.toThrow(/closed|Not connected/);
}

/** Gives a promise of how long sealing took. */
async function startSealing({ agent, takeTurn }) {
  for (let turns = 0; turns < 3; turns++) await takeTurn();
  const started = performance.now();
  return { tookMs: agent.detach().then(() => performance.now() - started) };
}

test("a killed host leaves each file old or new, each acknowledged turn readable, and all of it revertible", async () => {
  const widgeon = startWidgeon({ config: (cwd) => ({ allow: { write: [cwd] } }) });
  const read = (name) => fs.readFileSync(path.join(widgeon.cwd, name), "utf8");
  const reader = await attachAgent(widgeon);
  await reader.run("");
  let sealingMs = await (await startSealing(await startSession(widgeon))).tookMs;
  const seen = { ahead: 0, killedClosing: 0 };

  async function killWhileSealing(session, fraction) {
    const { tookMs } = await startSealing(session);
    await sleep(fraction * sealingMs);
    if (kill(session.agent.pid)) seen.killedClosing++;
    // The machine was busier when sealing was last timed, so the later moments would miss too.
    else sealingMs = await tookMs;
  }

  for (const [index, moment] of MOMENTS.entries()) {
    const session = await startSession(widgeon);
    await (index % 3 < 2 ? killWhileWriting : killWhileSealing)(session, moment / 1000);
    await session.ended;

    const { acknowledged } = session.state;
    for (const name of ["written", "edited"]) {
      const version = [acknowledged, acknowledged + 1].find((each) => read(name) === contentOf(each));
      expect(version, `${name} at moment ${index}`).toBeDefined();
      if (version > acknowledged) seen.ahead++;
    }
    const address = `"session${index + 3}"`;
    const outputs = await reader.run(`const entries = await api.xylon_read_messages(${address});
      return entries.filter((entry) => entry.type === "exec").map((entry) => entry.output)`);
    expect(outputs.slice(0, acknowledged)).toEqual(
      Array.from({ length: acknowledged }, (_, turn) => `finished-${turn + 1}.`),
    );
    await reader.run(`await api.xylon_revert(${address})`);
    expect(read("written") === contentOf(0) && read("edited") === contentOf(0)).toBe(true);
  }
  // Otherwise the moments would have missed what they are aimed at.
  expect(seen.ahead).toBeGreaterThan(5);
  expect(seen.killedClosing).toBeGreaterThan(5);
}, 600_000);
