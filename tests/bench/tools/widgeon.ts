// Widgeon at its defaults, through MCP, with its panel open.
import { startAll } from "../../support/rig.ts";
import { conversation } from "./launching.ts";
import type { AgentTool, Step, Target } from "./tool.ts";

function pathOf({ role, name, row }: Target) {
  return `'${row ? `row"${row}"/` : ""}${role}"${name}"'`;
}

function callFor(step: Step) {
  const calls = {
    click: `api.click(${pathOf(step)})`,
    check: `api.check(${pathOf(step)})`,
    fill: `api.clear_and_type(${pathOf(step)},'${step.text}')`,
    select: `api.select(${pathOf(step)},{label:'${step.text}'})`,
  };
  return calls[step.verb];
}

export async function startWidgeonTool() {
  const rig = await startAll();
  const { call, transcript, preamble } = conversation(rig.client);
  const exec = (code: string) => call("exec", { code });
  const look = (verb: string) => () => exec(`return api.${verb}`);
  const closeTabs = () => rig.run("for (const { tab } of await api.tabs()) await api.close_tab(tab)");
  let origin = "";

  function act(steps: Step[]) {
    const { loads } = steps.at(-1);
    return exec([...steps.map(callFor), ...(loads ? [`api.wait_for_element('${loads}')`] : [])].join(";"));
  }

  const tool: AgentTool = {
    name: "Widgeon",
    transcript,
    preamble,
    async open(url) {
      // Like the peers, it keeps its tab from one run to the next.
      if (new URL(url).origin === origin) return exec(`await api.navigate('${url}')`);
      await closeTabs();
      origin = new URL(url).origin;
      return exec(`await api.drive('${url}',{why:'do the task'})`);
    },
    evaluate: (expression) => rig.inPage(origin, expression),
    ways: [
      {
        by: "role",
        act,
        async find({ role, name }) {
          const filters = JSON.stringify({ role, text_exact: name, in_view: false });
          return (await exec(`return (await api.search(${filters})).length`)) === "1";
        },
        orient: look("outline()"),
      },
    ],
    looks: (word, scope) =>
      [
        "outline()",
        "digest()",
        "snapshot()",
        "snapshot({in_view:true})",
        `search({like:'${word}'})`,
        ...(scope ? [`snapshot({under:'${scope}'})`] : []),
      ].map(look),
    actOnSeen: (steps) => exec(steps.map(callFor).join(";")),
  };
  return { ...tool, exec, closeTabs };
}
