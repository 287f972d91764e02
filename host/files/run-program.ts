// Runs a program in a process group of its own, with no terminal, so that all it starts can be ended with it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

/** How long a group has to tidy up, its lock files say, before it is killed. */
const GRACE_MS = 500;

export interface ProgramOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** It starts nothing, so it needs no group. Linux would schedule a group apart, and wake its reader more often. */
  isAlone?: boolean;
  /** For each of stdout and stderr. */
  maxBytes: number;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface ProgramResult {
  ended: "exit" | "timeout" | "flood";
  stdout: string;
  stderr: string;
  /** Undefined if it had to be ended. A death by signal gives 128 plus the signal's number, as in a shell. */
  exitCode: number | undefined;
}

const running = new Set<(signal: NodeJS.Signals) => void>();
process.on("exit", () => {
  for (const kill of running) kill("SIGKILL");
});

export function signalGroup({ pid }: { pid?: number }, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawn("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    else process.kill(-pid, signal);
  } catch {
    // Every member has already ended.
  }
}

function collect(stream: Readable, maxBytes: number, onFlood: () => void): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > maxBytes) onFlood();
    else chunks.push(chunk);
  });
  return () => Buffer.concat(chunks).toString();
}

function exitCodeOf({ exitCode, signalCode }: ChildProcess): number | undefined {
  return signalCode ? 128 + os.constants.signals[signalCode] : (exitCode ?? undefined);
}

export async function runProgram(program: string, args: string[], options: ProgramOptions): Promise<ProgramResult> {
  const { cwd, env, input, isAlone, maxBytes, timeoutMs, signal } = options;
  signal.throwIfAborted();
  const child = spawn(program, args, {
    cwd,
    env,
    detached: !isAlone && process.platform !== "win32",
    windowsHide: true,
  });
  child.stdin.on("error", () => undefined).end(input);
  const kill = (name: NodeJS.Signals): void => (isAlone ? void child.kill(name) : signalGroup(child, name));
  running.add(kill);

  const stop = new AbortController();
  const stdout = collect(child.stdout, maxBytes, () => stop.abort("flood"));
  const stderr = collect(child.stderr, maxBytes, () => stop.abort("flood"));
  const timer = setTimeout(() => stop.abort("timeout"), timeoutMs);
  const cancel = (): void => stop.abort("cancel");
  signal.addEventListener("abort", cancel);
  const closed = once(child, "close");
  try {
    await Promise.race([closed, once(stop.signal, "abort")]);
    if (!stop.signal.aborted) return { ended: "exit", stdout: stdout(), stderr: stderr(), exitCode: exitCodeOf(child) };
    const ended = stop.signal.reason === "flood" ? "flood" : "timeout";
    const exitCode = exitCodeOf(child);
    kill("SIGTERM");
    await Promise.race([closed, sleep(GRACE_MS)]);
    kill("SIGKILL");
    signal.throwIfAborted();
    return { ended, stdout: stdout(), stderr: stderr(), exitCode };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
    running.delete(kill);
    // A process that left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
