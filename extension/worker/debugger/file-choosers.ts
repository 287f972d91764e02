// An input that was never put into the page sends its click to no window, so only the debugger hears of it.
import { z } from "zod";
import { FILE_INPUT_EVENT } from "../../../shared/protocol/input.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { remoteFramesOf } from "./remote-frames.ts";

type Source = chrome.debugger.DebuggerSession;

const ANNOUNCE = `function () { this.ownerDocument.dispatchEvent(new FocusEvent("${FILE_INPUT_EVENT}", { relatedTarget: this })) }`;
const chooser = z.object({ backendNodeId: z.number() });
const remoteObject = z.object({ object: z.object({ objectId: z.string() }) });

/** The frame may have gone by now, and then the upload reports that no chooser opened. */
function send(source: Source, method: string, params: Record<string, unknown> = {}): Promise<unknown> {
  return chrome.debugger.sendCommand(source, method, params).catch(() => undefined);
}

async function announce(source: Source, params: unknown): Promise<void> {
  const resolved = await send(source, "DOM.resolveNode", chooser.safeParse(params).data);
  const objectId = remoteObject.safeParse(resolved).data?.object.objectId;
  if (objectId) await send(source, "Runtime.callFunctionOn", { objectId, functionDeclaration: ANNOUNCE });
}

/** Tells a document of each file input that asks for a chooser. A frame from another site needs its own session. */
export async function passOnFileInputs(tab: OwnedTab, inFrames: boolean, until: AbortSignal): Promise<void> {
  until.throwIfAborted();
  function onEvent(source: Source, method: string, params: unknown): void {
    if (source.tabId === tab.id && method === "Page.fileChooserOpened") void announce(source, params);
  }
  chrome.debugger.onEvent.addListener(onEvent);
  until.addEventListener("abort", () => chrome.debugger.onEvent.removeListener(onEvent));
  const frames = inFrames ? remoteFramesOf(tab) : [];
  const intercept = (enabled: boolean): Promise<unknown>[] =>
    frames.flatMap((frame) => [
      send(frame, "Page.enable"),
      send(frame, "Page.setInterceptFileChooserDialog", { enabled }),
    ]);
  until.addEventListener("abort", () => intercept(false));
  await Promise.all(intercept(true));
}
