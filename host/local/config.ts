// `WIDGEON_HOME/config.json`. It is read at each use, so an edit counts at once, in running sessions too.
import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { codeOf, messageOf, WidgeonError } from "../../shared/protocol/errors.ts";
import { expandTilde } from "./paths.ts";

const CONFIG_VERSION = 1;

// Sessions start anywhere, so a relative folder would mean something else to each of them.
const folderSchema = z
  .string()
  .transform(expandTilde)
  .refine(path.isAbsolute, "expected an absolute path, or one that starts with ~/");

const configSchema = z.strictObject({
  version: z
    .literal(CONFIG_VERSION, `this Widgeon reads version ${CONFIG_VERSION}; upgrade it to read a later one`)
    .default(CONFIG_VERSION),
  allow: z
    .strictObject({
      write: z.array(folderSchema).default([]),
      read: z.array(folderSchema).default([]),
      bash: z.array(z.string()).default([]),
    })
    .prefault({}),
  agent: z
    .strictObject({
      command: z.tuple([z.string().min(1)], z.string()),
      env: z.record(z.string(), z.string()).optional(),
      start_timeout_ms: z.int().positive().optional(),
      silence_timeout_ms: z.int().positive().optional(),
    })
    .optional(),
  boards: z.record(z.string(), folderSchema).default({}),
});
export type Config = z.output<typeof configSchema>;

export function configPath(home: string): string {
  return path.join(home, "config.json");
}

function damaged(file: string, problem: string): WidgeonError {
  const next = "Nothing in it counts until the person mends or removes it; see `widgeon man config`.";
  return new WidgeonError("ConfigError", "bad_config", `${file} cannot be used: ${problem}. ${next}`);
}

function readJson(file: string): unknown {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(file));
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return {};
    const isUndecodable = codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw damaged(file, isUndecodable ? "it is not saved as UTF-8" : messageOf(error));
  }
}

/** A missing file allows nothing. A damaged one throws `ConfigError`, which names the place. */
export function readConfig(home: string): Config {
  const file = configPath(home);
  const parsed = configSchema.safeParse(readJson(file));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `${issue.path.join(".") || "top level"}: ${issue.message}`);
  throw damaged(file, problems.join("; "));
}
