// The part of MCP that a server of plain tools needs, over JSON-RPC lines. The SDK's server would double the time
// to start, and check each call against several schemas; the tests hold this one to the SDK's client.
import type { Readable, Writable } from "node:stream";
import type { CallToolResult, Implementation, InitializeResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import {
  createJSONRPCSuccessResponse,
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCID,
  type JSONRPCResponse,
  JSONRPCServer,
} from "json-rpc-2.0";
import { parseJson } from "../../shared/parse-json.ts";
import { readLines } from "../local/read-lines.ts";

/** Newest first. Tools that give text and images are the same in all of them. */
const MCP_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"] as const;

export interface ToolServer {
  info: Implementation;
  instructions: string;
  tools: Tool[];

  onClient(name: string): void;
  onInitialized(): void;
  call(name: unknown, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

/** The client's word is not taken for the shape of anything. */
function fieldsOf(value: unknown): Record<string, unknown> {
  return { ...Object(value) };
}

export function serveTools(server: ToolServer, input: Readable, output: Writable): void {
  const rpc = new JSONRPCServer();
  const running = new Map<unknown, AbortController>();
  const cancelled = new WeakSet<JSONRPCResponse>();

  rpc.addMethod("initialize", (params): InitializeResult => {
    const { protocolVersion, clientInfo } = fieldsOf(params);
    const { name } = fieldsOf(clientInfo);
    if (typeof name === "string") server.onClient(name);
    return {
      protocolVersion: MCP_VERSIONS.find((version) => version === protocolVersion) ?? MCP_VERSIONS[0],
      capabilities: { tools: {} },
      serverInfo: server.info,
      instructions: server.instructions,
    };
  });
  rpc.addMethod("notifications/initialized", () => server.onInitialized());
  rpc.addMethod("notifications/cancelled", (params) => running.get(fieldsOf(params).requestId)?.abort());
  rpc.addMethod("ping", () => ({}));
  rpc.addMethod("tools/list", () => ({ tools: server.tools }));
  rpc.addMethodAdvanced("tools/call", async ({ id, params }) => (id === undefined ? null : callTool(id, params)));

  async function callTool(id: JSONRPCID, params: unknown): Promise<JSONRPCResponse> {
    const { name, arguments: args } = fieldsOf(params);
    const controller = new AbortController();
    running.set(id, controller);
    const result = await server.call(name, fieldsOf(args), controller.signal).finally(() => running.delete(id));
    const response = createJSONRPCSuccessResponse(id, result);
    if (controller.signal.aborted) cancelled.add(response);
    return response;
  }

  async function responsesTo(message: unknown): Promise<JSONRPCResponse[]> {
    const fields = Object(message);
    if (isJSONRPCRequest(fields)) {
      const response = await rpc.receive(fields);
      return response && !cancelled.has(response) ? [response] : [];
    }
    // The line may hold a password, so it is not shown.
    if (!isJSONRPCResponse(fields))
      console.error("widgeon: ignored a malformed message, which was not a JSON-RPC 2.0 request.");
    return [];
  }

  async function answer(line: string): Promise<void> {
    const sent = parseJson(line);
    // Version 2025-03-26 lets a client send batches.
    const isBatch = Array.isArray(sent) && sent.length > 0;
    const responses = (await Promise.all((isBatch ? sent : [sent]).map(responsesTo))).flat();
    if (responses.length > 0) output.write(`${JSON.stringify(isBatch ? responses : responses[0])}\n`);
  }
  readLines(input, (line) => void (line.trim() && answer(line)));
}
