// `widgeon exec`: one turn, in a session of its own or in a named one that outlives this process.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { argumentError } from "../../../shared/protocol/errors.ts";
import type { ExecResult } from "../../session/types.ts";
import { interruption } from "../interruption.ts";
import { markFailed, type OutputOptions, printProgress, printResult } from "../output.ts";
import { closeNamedSession, execInNamedSession } from "./named-session.ts";
import { readCode } from "./read-code.ts";

/** Roughly how many bytes of a function V8 runs before it optimises it. Code that computes in earnest passes this. */
const ONE_TURN_TIERING_BUDGET = 100_000_000;

export interface ExecOptions extends OutputOptions {
  eval?: string;
  session?: string;
  idle?: number;
  close?: boolean;
}

async function execOnce(code: string, signal: AbortSignal, report: (result: ExecResult) => void): Promise<void> {
  // Optimising the shell's WebAssembly takes longer than most single turns, and Node would wait for it at the end.
  (await import("node:v8")).setFlagsFromString(`--wasm-tiering-budget=${ONE_TURN_TIERING_BUDGET}`);
  (await import("../../shell/start-thread.ts")).startThreadEarly();
  const { openSession } = await import("../../session/session.ts");
  const session = await openSession({ client: "widgeon exec" });
  session.warmUp();
  try {
    report(await session.exec(code, signal));
  } finally {
    await session.close();
  }
}

/** A terminal cannot show a picture, so each goes to a private file. */
function saveImages(images: ExecResult["images"]): string[] {
  if (images.length === 0) return [];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "widgeon-images-"));
  return images.map(({ data, mime_type }, index) => {
    const file = path.join(folder, `${index + 1}.${mime_type === "image/jpeg" ? "jpg" : "png"}`);
    fs.writeFileSync(file, data, "base64");
    return `Image saved to ${file}`;
  });
}

function report({ ok, value, images, whole: { output, problems } }: ExecResult, options: ExecOptions): void {
  const text = options.json ? "" : [output, ...saveImages(images)].filter(Boolean).join("\n");
  printResult(options, { ok, value: value ?? null, output, problems, images }, text);
  if (problems) printProgress(problems);
  if (!ok) markFailed();
}

export async function runExec(file: string | undefined, options: ExecOptions): Promise<void> {
  const { session: name, idle, close } = options;
  if (name === undefined && (close || idle)) throw argumentError("--close and --idle need --session NAME.");
  if (name !== undefined && close && file === undefined && options.eval === undefined) {
    const closed = await closeNamedSession(name);
    return printResult(options, { ok: true, closed }, closed ? `Closed ${name}.` : `No session is named ${name}.`);
  }

  const code = await readCode(file, options.eval);
  if (code.trim() === "") throw argumentError("There is no code to run. Give a file, -e CODE, or code on stdin.");
  const signal = interruption();
  if (name === undefined) return execOnce(code, signal, (result) => report(result, options));
  report(await execInNamedSession(name, { code, idleSeconds: idle }, signal), options);
  if (close) await closeNamedSession(name);
}
