// This document's line to the worker. It is opened from here so that the browser tells the worker who is calling.
import { toErrorData } from "../../shared/protocol/errors.ts";
import { ARRIVAL_ID, FRAMES_ID, PAGE_PORT, type PageAnswer, type PageQuestion } from "../../shared/protocol/page.ts";
import { present } from "./act/present.ts";
import { runPageMethod } from "./methods.ts";
import { secretsWith } from "./secrets/outgoing.ts";

export function connect(): void {
  const port = chrome.runtime.connect({ name: PAGE_PORT });
  const running = new Map<number, AbortController>();

  async function answer(id: number, method: string, params: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    const reply: PageAnswer = { id, result: null };
    try {
      reply.result = await runPageMethod(method, params, controller.signal);
    } catch (error) {
      reply.error = toErrorData(error);
    }
    if (running.delete(id)) port.postMessage({ ...reply, secrets: secretsWith(reply) });
    for (const work of present.afterAnswer.splice(0)) work();
  }

  present.announce = (result) => port.postMessage({ id: ARRIVAL_ID, result });
  present.askForFrames = () => port.postMessage({ id: FRAMES_ID });
  port.onMessage.addListener((question: PageQuestion) => {
    if ("cancel" in question) running.get(question.id)?.abort();
    else void answer(question.id, question.method, question.params);
  });
  port.onDisconnect.addListener(() => {
    present.announce = undefined;
    present.askForFrames = undefined;
    for (const controller of running.values()) controller.abort();
    running.clear();
    void wakeWorker();
  });
}

/** A message restarts a worker that Chrome has ended. It fails if the extension itself has gone. */
async function wakeWorker(): Promise<void> {
  try {
    await chrome.runtime.sendMessage("wake");
  } catch {
    // Then there is nobody to wake.
  }
}
