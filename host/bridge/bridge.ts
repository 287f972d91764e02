// The role that Chrome starts: it joins each session's socket to the one native port, and ends with that port.
import type net from "node:net";
import { parseJson } from "../../shared/parse-json.ts";
import {
  BRIDGE_LINK,
  encodeMessage,
  type Frame,
  FrameJoiner,
  PROTOCOL_VERSION,
  toFrames,
} from "../../shared/protocol/frames.ts";
import { type Answerer, answerWith, Peer } from "../../shared/protocol/peer.ts";
import type { BridgeRequests } from "../../shared/protocol/requests.ts";
import { requireSameProtocol } from "../../shared/protocol/version.ts";
import { listen } from "../local/endpoints.ts";
import { widgeonHome } from "../local/home.ts";
import { readLineBatches } from "../local/read-lines.ts";
import { onTermination } from "../local/termination.ts";
import { tuneForLongLife } from "../local/tune-v8.ts";
import { VERSION } from "../local/version.ts";
import { encodeFrame, frameReader } from "./native-stream.ts";

function send(link: number, text: string): void {
  for (const frame of toFrames(link, text)) process.stdout.write(encodeFrame(frame));
}

function isFrame(value: unknown): value is Frame {
  return typeof value === "object" && value !== null && "type" in value && "link" in value;
}

export function runBridge(): void {
  tuneForLongLife();
  const sockets = new Map<number, net.Socket>();
  let lastLink = BRIDGE_LINK;

  function accept(socket: net.Socket): void {
    const link = ++lastLink;
    sockets.set(link, socket);
    // Each frame costs the browser a task, so the lines that arrive together travel together.
    readLineBatches(socket, (lines) => send(link, lines.join("\n")));
    socket.on("close", () => {
      sockets.delete(link);
      process.stdout.write(encodeFrame({ type: "close", link }));
    });
  }

  const greet = answerWith<Pick<BridgeRequests, "hello">>({
    async hello({ browser, profile, ...extension }) {
      const host = { protocol: PROTOCOL_VERSION, version: VERSION };
      const label = `${browser}-${profile}`;
      // It listens even for a version that it refuses, so that agents and `doctor` are told the reason too.
      await listen({ home: widgeonHome(), kind: "browsers", label }, accept);
      requireSameProtocol(host, extension);
      return { ...host, label };
    },
  });
  const answer: Answerer = async (method, params, signal) => {
    if (method === "hello") return greet(method, params, signal);
    const { teachBridgeHandlers } = await import("../widgets/teaching/from-panel.ts");
    return answerWith<Omit<BridgeRequests, "hello">>(teachBridgeHandlers)(method, params, signal);
  };
  const worker = new Peer((message) => send(BRIDGE_LINK, encodeMessage(message)), answer);
  const joiner = new FrameJoiner();

  function route(text: string): void {
    const frame = parseJson(text);
    if (!isFrame(frame) || frame.type !== "data") return;
    if (frame.link !== BRIDGE_LINK) {
      sockets.get(frame.link)?.write(frame.more ? frame.part : `${frame.part}\n`);
      return;
    }
    const whole = joiner.add(frame);
    if (whole !== undefined) worker.receive(parseJson(whole));
  }

  function leave(): never {
    // Exiting takes a moment, in which a session would send a call and never learn its fate.
    for (const socket of sockets.values()) socket.destroy();
    process.exit(0);
  }
  process.stdin.on("data", frameReader(route)).on("end", leave);
  process.stdout.on("error", leave);
  onTermination(leave);
}
