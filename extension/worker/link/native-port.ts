// The one port to the bridge. It carries a numbered link for each session, and while open it keeps the worker alive.

import { parseJson } from "../../../shared/parse-json.ts";
import { cancelledError, messageOf } from "../../../shared/protocol/errors.ts";
import {
  BRIDGE_LINK,
  encodeMessage,
  type Frame,
  FrameJoiner,
  NATIVE_HOST_NAME,
  toFrames,
} from "../../../shared/protocol/frames.ts";
import { answerWith, Peer } from "../../../shared/protocol/peer.ts";
import type { BridgeRequests } from "../../../shared/protocol/requests.ts";
import { browser } from "../../browser.ts";
import { noteWork, startAlarm } from "./alarm.ts";
import { browserName, greeting, profileTag } from "./identity.ts";
import { SessionLink } from "./session-link.ts";
import { setLinkStatus } from "./status.ts";

/** After these, only the alarm tries. */
const RETRY_DELAYS_MS = [100, 500, 1000, 2000, 4000];

let isOpen = false;
let failures = 0;

function explain(chromeSays: string): string {
  if (/not found/i.test(chromeSays)) {
    return "Widgeon's host is not registered with this browser. Run `widgeon install`.";
  }
  return `The link to Widgeon's host closed (${chromeSays}). If it stays closed, run \`widgeon doctor\`.`;
}

async function greet(bridge: Peer<BridgeRequests>): Promise<void> {
  try {
    const profile = await profileTag();
    const { label } = await bridge.request("hello", { ...greeting(), browser: browserName(), profile });
    failures = 0;
    setLinkStatus({ connected: true, label }, bridge);
  } catch (error) {
    if (!bridge.closed.aborted) setLinkStatus({ connected: false, problem: messageOf(error) });
  }
}

/** Does nothing while the port is open. */
function connectToBridge(): void {
  if (isOpen) return;
  isOpen = true;
  const port = chrome.runtime.connectNative(NATIVE_HOST_NAME);
  const joiner = new FrameJoiner();
  const links = new Map<number, SessionLink>();
  function write(link: number, lines: string): void {
    for (const frame of toFrames(link, lines)) port.postMessage(frame);
  }
  const bridge = new Peer<BridgeRequests>((message) => write(BRIDGE_LINK, encodeMessage(message)), answerWith({}));

  port.onMessage.addListener((frame: Frame) => {
    noteWork();
    if (frame.type === "close") {
      links.get(frame.link)?.end();
      links.delete(frame.link);
      joiner.forget(frame.link);
      return;
    }
    const text = joiner.add(frame);
    if (text === undefined) return;
    if (frame.link === BRIDGE_LINK) return bridge.receive(parseJson(text));
    const link = links.get(frame.link) ?? new SessionLink((lines) => write(frame.link, lines));
    links.set(frame.link, link);
    for (const line of text.split("\n")) link.peer.receive(parseJson(line));
  });

  port.onDisconnect.addListener(() => {
    isOpen = false;
    bridge.close(cancelledError("The link to the host closed."));
    for (const link of links.values()) link.suspend();
    setLinkStatus({ connected: false, problem: explain(chrome.runtime.lastError?.message ?? "no reason given") });
    const delay = RETRY_DELAYS_MS[failures++];
    if (delay !== undefined) setTimeout(connectToBridge, delay);
  });

  void greet(bridge);
}

export function startLink(): void {
  // Any of these starts a worker that Chrome has ended. A content script sends a message when it loses its port.
  browser.runtime.onStartup.addListener(connectToBridge);
  browser.runtime.onConnect.addListener(connectToBridge);
  browser.runtime.onMessage.addListener(connectToBridge);
  startAlarm(connectToBridge);
  connectToBridge();
}
