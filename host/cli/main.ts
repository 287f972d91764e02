#!/usr/bin/env node
// The `widgeon` program. The roles that other programs start skip the argument parser, to answer sooner.

const [role, ...rest] = process.argv.slice(2);

if (role === "mcp" && rest.length === 0) (await import("../mcp/server.ts")).serveMcp();
else if (role === "bridge") (await import("../bridge/bridge.ts")).runBridge();
else if (role === "keep-child" && process.connected) (await import("../agents/child/keeper.ts")).keepChild();
else if (role === "relay" && rest[0]) (await import("../agents/relay.ts")).runRelay(rest[0]);
else await (await import("./program.ts")).runProgram();

export {};
