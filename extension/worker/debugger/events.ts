// The debugger's events for the sessions' tabs.
import { z } from "zod";
import { Signal } from "../signal.ts";
import { type OwnedTab, ownedTab } from "../tabs/owned-tabs.ts";

const REMOTE = "remote ";

/** By the event's name. The Page and Network domains are on from the moment of attaching. */
const debuggerEvents = new Map<string, Signal<{ tab: OwnedTab; params: unknown }>>();

chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, method, params) => {
  const tab = ownedTab(tabId);
  if (tab) debuggerEvents.get(sessionId ? REMOTE + method : method)?.emit({ tab, params });
});

/** Listens to one event, with the fields that `shape` names. */
export function onDebuggerEvent<Shape extends z.ZodRawShape>(
  name: string,
  shape: Shape,
  listener: (tab: OwnedTab, params: z.output<z.ZodObject<Shape>>) => void,
  until?: AbortSignal,
): void {
  const event = debuggerEvents.get(name) ?? new Signal();
  debuggerEvents.set(name, event);
  // Every action listens for events that hardly ever come.
  let schema: z.ZodObject<Shape> | undefined;
  event.listen(({ tab, params }) => {
    schema ??= z.object(shape);
    const parsed = schema.safeParse(params ?? {});
    if (parsed.success) listener(tab, parsed.data);
  }, until);
}

/** The same for the frames in other processes, which `hearRemoteFrames` attaches. */
export const onRemoteFrameEvent: typeof onDebuggerEvent = (name, ...rest) => onDebuggerEvent(REMOTE + name, ...rest);

type Listen = <Shape extends z.ZodRawShape>(
  name: string,
  shape: Shape,
  listener: (params: z.output<z.ZodObject<Shape>>) => void,
) => void;

/** Gives a function that listens to one tab's events, until the signal is aborted. */
export function eventsOf(tab: OwnedTab, until: AbortSignal): Listen {
  return (name, shape, listener) =>
    onDebuggerEvent(name, shape, (from, params) => from === tab && listener(params), until);
}
