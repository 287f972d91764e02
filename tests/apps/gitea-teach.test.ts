// Creating and deleting a token on a real Gitea, each taught by an agent and by a person, and replayed unedited.
import { beforeAll, describe, expect, test } from "vitest";
import { expectAllOk } from "../support/acting.ts";
import { type Rig, startAll } from "../support/rig.ts";
import { startTeaching } from "../support/teacher.ts";
import { saveWidget } from "../support/widgets.ts";
import { startGitea } from "./gitea.ts";

let rig: Rig;
let gitea: Awaited<ReturnType<typeof startGitea>>;
let page: string;

async function setTokens(names: string[]) {
  const route = `/users/${gitea.user}/tokens`;
  for (const { id } of await gitea.api("GET", route)) await gitea.api("DELETE", `${route}/${id}`);
  for (const name of names) await gitea.addToken(name);
}

async function byAgent(widget: string, actions: string) {
  await rig.drive(page);
  const request = JSON.stringify({ transition: "run", params: { name: "taught" } });
  await expectAllOk(rig, actions);
  const source = await rig.run(`return api.draft_widget(${request})`);
  saveWidget(rig.home, `${widget}.ts`, source);
  return source;
}

async function byPerson(widget: string, gestures) {
  const person = await startTeaching(rig, page);
  await gestures(person);
  await person.stop();
  return person.save(widget, "run", { taught: "name" });
}

const teachers = {
  agent: {
    create: (widget) =>
      byAgent(
        widget,
        `if (!(await api.read('button"Generate New Token"')).expanded) api.click('button"Generate New Token"');
        api.type_text('textbox"Token Name"', "taught");
        api.click('row"issue"/radio"Read"');
        api.click('button"Generate Token"');
        await api.extract_secret(".flash-info p", { name: "token" })`,
      ),
    remove: (widget) =>
      byAgent(widget, `api.click(api.find({ like: "Delete", in_row: "taught" })); api.click('button"Yes"')`),
  },
  person: {
    create: (widget) =>
      byPerson(widget, async (person) => {
        const section = 'document.querySelector("#name").closest("details")';
        if (!(await person.evaluate(`${section}.open`))) await person.click(`(${section}.querySelector("summary"))`);
        await person.type("#name", "taught");
        await person.click('[value="read:issue"]');
        await person.click(`(${section}.querySelector("button"))`);
        await person.sees("has been generated");
      }),
    remove: (widget) =>
      byPerson(widget, async (person) => {
        const title = '[...document.querySelectorAll(".flex-item-title")].find((at) => at.innerText === "taught")';
        await person.click(`(${title}.closest(".flex-item").querySelector("button"))`);
        await person.click("#delete-token .ok");
        await person.sees("has been deleted");
      }),
  },
};

const run = (name: string) => `api.transition("run", ${JSON.stringify({ name })})`;
const replay = (widget: string, name: string) => rig.run(`await api.use_widget("${widget}"); return ${run(name)}`);

beforeAll(async () => {
  [rig, gitea] = await Promise.all([startAll(), startGitea()]);
  page = `${gitea.origin}/user/settings/applications`;
  await rig.run(`await api.use_widget("gitea", { origin: "${gitea.origin}" });
    await api.transition("sign_in", ${JSON.stringify({ username: gitea.user, password: gitea.password })})`);
});

describe.each(["agent", "person"])("taught by the %s", (teacher) => {
  // Gitea's form starts open only while there are no tokens.
  test.for([
    { taughtWith: [], replayedWith: ["one", "two", "three"] },
    { taughtWith: ["one", "two"], replayedWith: [] },
  ])("creating among $taughtWith replays among $replayedWith", async ({ taughtWith, replayedWith }) => {
    const [widget, name] = [`${teacher}-create-${taughtWith.length}`, 'new "ci"/$name'];
    await setTokens(taughtWith);
    expect(await teachers[teacher].create(widget)).not.toMatch(/taught|[\da-f]{40}/);
    await setTokens(replayedWith);
    expect((await replay(widget, name)).secrets).toHaveProperty("token");
    const tokens = await gitea.api("GET", `/users/${gitea.user}/tokens`);
    expect(tokens).toHaveLength(replayedWith.length + 1);
    expect(tokens).toContainEqual(expect.objectContaining({ name, scopes: ["read:issue"] }));
    // The name is taken now, and its row is on the page all the same.
    if (taughtWith.length === 0) expect(await rig.thrownBy(run(name))).toBe("TransitionError");
  });

  test.for([
    { taughtWith: ["taught"], left: ["Delete", "prod-old", "taught"] },
    { taughtWith: ["one", "taught", "two"], left: [] },
  ])("deleting among $taughtWith replays and leaves $left", async ({ taughtWith, left }) => {
    const widget = `${teacher}-remove-${taughtWith.length}`;
    await setTokens(taughtWith);
    await teachers[teacher].remove(widget);
    await setTokens(left.toSpliced(1, 0, "prod"));
    await replay(widget, "prod");
    expect((await gitea.tokenNames()).sort()).toEqual(left);
  });
});
