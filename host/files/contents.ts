// What a file holds: its bytes, within a limit, and those bytes as text.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { limitError, WidgeonError } from "../../shared/protocol/errors.ts";
import { osError } from "./errors.ts";

const MAX_FILE_BYTES = 32 * 1024 * 1024;

export function checkSize(file: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const limit = `files are limited to ${MAX_FILE_BYTES >> 20} MiB`;
  throw limitError(`${file}: ${bytes} bytes is too large; ${limit}. Use api.grep or api.bash for it.`);
}

/** Gives undefined where there is no file. A pipe or a device is refused, since reading one may never end. */
export function readBytes(real: string): Buffer | undefined {
  // `statSync` would take a path that leads through a file for a missing one.
  const stats = fs.lstatSync(real, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) throw osError("EISDIR", `${real} is a folder, not a file. api.ls lists it.`);
  if (!stats.isFile()) throw osError("not_a_file", `${real} is a pipe, socket or device, not a regular file.`);
  checkSize(real, stats.size);
  return fs.readFileSync(real);
}

export function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** A byte order mark stays, as the first character. */
export function decodeText(file: string, bytes: Buffer): string {
  if (isText(bytes)) return bytes.toString();
  const cause = bytes.includes(0) ? "it holds NUL bytes, so it is binary or UTF-16" : "it is in another encoding";
  const next = "Use api.bash with `file`, `iconv` or `base64`.";
  throw new WidgeonError("UnicodeDecodeError", "not_utf8", `${file} is not UTF-8 text: ${cause}. ${next}`);
}

export function isSameContent(one: Buffer | undefined, other: Buffer | undefined): boolean {
  return one && other ? one.equals(other) : one === other;
}
