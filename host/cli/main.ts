#!/usr/bin/env node
// The `widgeon` program. The roles that other programs start skip the argument parser, to answer sooner.
import project from "../../package.json" with { type: "json" };

const [role, ...rest] = process.argv.slice(2);
const leastNode = Number(project.engines.node.replace(">=", ""));

// An older Node would stop at the syntax of the files below, and name no cause.
if (Number.parseInt(process.versions.node, 10) < leastNode) {
  console.error(
    `Error: Widgeon needs Node ${leastNode} or later, and this is ${process.version}. Upgrade Node, then run \`widgeon install\`.`,
  );
  process.exitCode = 1;
} else if (role === "mcp" && rest.length === 0) (await import("../mcp/server.ts")).serveMcp();
else if (role === "bridge") (await import("../bridge/bridge.ts")).runBridge();
else if (role === "keep-child" && process.connected) (await import("../agents/child/keeper.ts")).keepChild();
else if (role === "relay" && rest[0]) (await import("../agents/relay.ts")).runRelay(rest[0]);
else await (await import("./program.ts")).runProgram();
