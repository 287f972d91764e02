// The shell's thread: it owns the sandbox, and carries messages and timers in and out of it.
import { parentPort, workerData } from "node:worker_threads";
import type { QuickJSHandle } from "quickjs-emscripten-core";
import { messageOf, toErrorData } from "../../shared/protocol/errors.ts";
import { compile } from "./compile.ts";
import guestSource from "./guest/main.ts?sandbox";
import { toBytes, toText, urlParts } from "./lent-functions.ts";
import {
  BUSY_SINCE,
  ENDLESS,
  type Flags,
  type FromThread,
  type GuestHost,
  type GuestSetup,
  INTERRUPT,
  MAX_BUSY_SECONDS,
  MAX_MEMORY_MIB,
  type ToThread,
} from "./messages.ts";
import { newSandbox } from "./sandbox.ts";

const MAX_PRINTED_CHARACTERS = 16 * 1024 * 1024;

const OUT_OF_MEMORY = `LimitExceeded: the shell ran out of its ${MAX_MEMORY_MIB} MiB of memory. Keep less in variables.`;

const flags: Flags = workerData;
// With nothing to wait for, Node would block this thread until V8 had also optimised the WebAssembly.
parentPort?.ref();
const { runtime, context } = await newSandbox();
const post = (message: FromThread): void => parentPort?.postMessage(message);

const timers = new Set<NodeJS.Timeout>();
let lines: string[] = [];
let printedCharacters = 0;
let isRunning = false;
let deadline = Number.POSITIVE_INFINITY;

const mustEnd = (): boolean => Date.now() > deadline || Atomics.load(flags, INTERRUPT) !== 0n;

function flushLines(): void {
  if (lines.length > 0) post({ type: "print", text: lines.join("\n") });
  lines = [];
}

function finish(done: Omit<Extract<FromThread, { type: "done" }>, "type">): void {
  if (!isRunning) return;
  isRunning = false;
  for (const timer of timers) clearTimeout(timer);
  timers.clear();
  flushLines();
  const isFull = done.outcome.errors.some((text) => /^InternalError: out of memory/.test(text));
  post(
    isFull
      ? { type: "done", outcome: { errors: [OUT_OF_MEMORY], images: [] }, isBroken: true }
      : { type: "done", ...done },
  );
}

function fail(reason: string, isBroken = false): void {
  finish({ outcome: { errors: [reason], images: [] }, isBroken });
}

/** Jobs left over would carry on inside the next exec. They get no answers, so they die out unless they loop. */
function cutShort(reason: string): void {
  if (!isRunning) return;
  runtime.executePendingJobs(1000).dispose();
  fail(reason, runtime.hasPendingJob());
}

/** Runs one stretch of guest code, and all the promise jobs that follow from it. */
function enter(work: () => void): void {
  const now = Date.now();
  deadline = now + MAX_BUSY_SECONDS * 1000;
  Atomics.store(flags, BUSY_SINCE, BigInt(now));
  try {
    work();
    while (runtime.hasPendingJob() && !mustEnd()) context.unwrapResult(runtime.executePendingJobs(100));
  } catch (error) {
    const isOutOfMemory = /out of memory|^null$/.test(messageOf(error));
    if (!mustEnd()) fail(isOutOfMemory ? OUT_OF_MEMORY : `The shell failed: ${messageOf(error)}`, true);
  }
  if (Date.now() > deadline) cutShort(ENDLESS);
  flushLines();
  Atomics.store(flags, BUSY_SINCE, 0n);
}

function callGuest(name: string, ...args: QuickJSHandle[]): void {
  try {
    context.unwrapResult(context.callMethod(guest, name, args)).dispose();
  } finally {
    for (const handle of args) handle.dispose();
  }
}

const text = (handle: QuickJSHandle): string => context.getString(handle);

const lent: Record<
  keyof GuestHost,
  (a: QuickJSHandle, b: QuickJSHandle, c: QuickJSHandle) => QuickJSHandle | undefined
> = {
  call: (id, verb, json) =>
    void (mustEnd() || post({ type: "call", id: context.getNumber(id), verb: text(verb), json: text(json) })),
  print: (json) => {
    if (printedCharacters > MAX_PRINTED_CHARACTERS) return undefined;
    const line: string = JSON.parse(text(json));
    printedCharacters += line.length + 1;
    lines.push(line);
    if (printedCharacters > MAX_PRINTED_CHARACTERS) lines.push("[Printing stopped at 16 MiB.]");
    return undefined;
  },
  done: (json) => void (mustEnd() || finish({ outcome: JSON.parse(text(json)) })),
  startTimer: (idHandle, ms) => {
    const id = context.getNumber(idHandle);
    const timer = setTimeout(() => {
      timers.delete(timer);
      enter(() => callGuest("fireTimer", context.newNumber(id)));
    }, context.getNumber(ms));
    timers.add(timer);
    return undefined;
  },
  url: (json) => context.newString(JSON.stringify(urlParts(JSON.parse(text(json))))),
  toBytes: (json, encoding) => context.newArrayBuffer(toBytes(JSON.parse(text(json)), text(encoding))),
  toText: (bytes, encoding) =>
    context
      .getArrayBuffer(bytes)
      .consume(({ value }) => context.newString(JSON.stringify(toText(value, text(encoding))))),
};

const guest = context.unwrapResult(context.evalCode(`(() => { ${guestSource}\nreturn sandboxed; })()`, "widgeon"));
const host = context.newObject();
for (const [name, implementation] of Object.entries(lent)) {
  context.newFunction(name, implementation).consume((handle) => context.setProp(host, name, handle));
}
function setUp(setup: GuestSetup): void {
  callGuest("start", host, context.newString(JSON.stringify(setup)));
  runtime.setInterruptHandler(mustEnd);
}

async function run(code: string): Promise<void> {
  isRunning = true;
  printedCharacters = 0;
  const script = await compile(code).catch((error: unknown) => {
    const { name, message } = toErrorData(error);
    fail(`${name}: ${message}`);
  });
  if (script === undefined || !isRunning) return;
  enter(() => {
    const compiled = context.evalCode(script, "exec");
    if (!compiled.error) return callGuest("run", compiled.value);
    const { name, message } = compiled.error.consume(context.dump);
    fail(`${name}: ${message}`);
  });
}

parentPort?.on("message", (message: ToThread) => {
  if (message.type === "set up") setUp(message.setup);
  else if (message.type === "run") void run(message.code);
  else if (message.type === "abandon") cutShort(message.reason);
  else if (isRunning) enter(() => callGuest("settle", context.newNumber(message.id), context.newString(message.json)));
});
