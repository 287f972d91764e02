// `--save NAME=FILE`. A site shows a new secret once, so everything that could lose it is refused before the run.
import fs from "node:fs";
import path from "node:path";
import { argumentError, messageOf } from "../../../shared/protocol/errors.ts";
import { capturedNames } from "../../../shared/widget/describe.ts";
import type { WidgetTransition } from "../../../shared/widget/types.ts";
import { realPath } from "../../local/paths.ts";
import { replaceFile } from "../../local/replace-file.ts";
import { readPairs } from "./arguments.ts";

function requireWritable(file: string): void {
  try {
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error("it is not a regular file");
  } catch (error) {
    throw argumentError(`A secret cannot be saved to ${file}: ${messageOf(error)}. Nothing was run.`);
  }
}

/** Gives the real path for each secret that the transition captures. */
export function planSaves(pairs: readonly string[] | undefined, transition: WidgetTransition): Map<string, string> {
  const given = readPairs(pairs, "--save NAME=FILE");
  const captured = capturedNames(transition);
  const extra = [...given.keys()].find((name) => !captured.includes(name));
  if (extra) {
    throw argumentError(`${transition.name} captures no "${extra}". It captures: ${captured.join(", ") || "nothing"}.`);
  }
  const unsaved = captured.find((name) => !given.has(name));
  if (unsaved) {
    throw argumentError(`${transition.name} captures a secret that would be lost. Add --save ${unsaved}=FILE.`);
  }
  const saves = new Map([...given].map(([name, file]) => [name, realPath(path.resolve(file))]));
  if (new Set(saves.values()).size < saves.size) throw argumentError("Give each secret a file of its own.");
  for (const file of saves.values()) requireWritable(file);
  return saves;
}

/** The file holds the value and nothing else, not even a newline. */
export function saveSecret(file: string, value: string): void {
  // A replaced file keeps its mode, so an old one is made private first.
  if (fs.existsSync(file)) fs.chmodSync(file, 0o600);
  replaceFile(file, value, 0o600);
}
