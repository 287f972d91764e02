// Starts the shell's thread. It needs nothing of a session until its first message, so it can start while one loads.
import path from "node:path";
import { Worker } from "node:worker_threads";
import { programPath } from "../local/program.ts";
import type { Flags } from "./messages.ts";

export interface Thread {
  worker: Worker;
  flags: Flags;
}

let spare: Thread | undefined;

function start(): Thread {
  const flags = new BigInt64Array(new SharedArrayBuffer(16));
  const file = path.join(path.dirname(programPath), "shell-thread.js");
  // A small young generation keeps the session light; the large stack lets QuickJS report an overflow itself.
  const resourceLimits = { maxYoungGenerationSizeMb: 4, stackSizeMb: 16 };
  const worker = new Worker(file, { workerData: flags, resourceLimits, execArgv: [] });
  worker.unref();
  return { worker, flags };
}

export function startThreadEarly(): void {
  spare = start();
  // The thread that is started in its place will meet the same fault, and report it.
  spare.worker.on("error", () => (spare = undefined));
}

export function takeThread(): Thread {
  const thread = spare ?? start();
  spare = undefined;
  return thread;
}
