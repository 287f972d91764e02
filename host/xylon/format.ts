// The `.cosm` format: a JSON header on one line, a `---` line, then one JSON entry a line, gzipped once sealed.
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { parseJson } from "../../shared/parse-json.ts";
import { messageOf, WidgeonError } from "../../shared/protocol/errors.ts";
import { type Entry, entrySchema, type Header, headerSchema } from "../../shared/verbs/xylon.ts";

export const FORMAT_VERSION = 1;
export const MAX_TRANSCRIPT_BYTES = 1024 * 1024 * 1024;
const NEWLINE = 0x0a;

const versionSchema = z.object({ version: z.int() });
const typeSchema = z.object({ type: z.string() });
const knownTypes: ReadonlySet<string> = new Set(entrySchema.options.map((option) => option.shape.type.value));
const decoder = new TextDecoder();

export interface Cosm {
  header: Header;
  /** The entries' lines, never compressed. */
  body: Buffer;
}

function damaged(file: string, problem: string): WidgeonError {
  return new WidgeonError("DamagedTranscript", "damaged", `${file} is damaged and was left as it is: ${problem}`);
}

export function encodeEntry(entry: Entry): string {
  return `${JSON.stringify(entry)}\n`;
}

export function encodeCosm({ header, body }: Cosm): Buffer {
  const start = Buffer.from(`${JSON.stringify(header)}\n---\n`);
  return Buffer.concat([start, header.sealedAt === null ? body : gzipSync(body)]);
}

/** Takes the file's first line. */
export function decodeHeader(line: Buffer, file: string): Header {
  const data = parseJson(decoder.decode(line));
  const version = versionSchema.safeParse(data).data?.version ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    const message = `${file} has format version ${version}, and this Widgeon reads up to ${FORMAT_VERSION}. Upgrade Widgeon.`;
    throw new WidgeonError("DamagedTranscript", "newer_format", message);
  }
  const header = headerSchema.safeParse(data).data;
  if (!header) throw damaged(file, "its first line is not a session's JSON header.");
  return header;
}

function inflate(stored: Buffer, file: string): Buffer {
  try {
    return gunzipSync(stored, { maxOutputLength: MAX_TRANSCRIPT_BYTES });
  } catch (error) {
    throw damaged(
      file,
      `its entries do not inflate (${messageOf(error)}). \`tail -n +3 FILE | gunzip\` prints what is left.`,
    );
  }
}

export function decodeCosm(bytes: Buffer, file: string): Cosm {
  const headerEnd = bytes.indexOf(NEWLINE);
  const header = decodeHeader(headerEnd < 0 ? bytes : bytes.subarray(0, headerEnd), file);
  const ruleEnd = bytes.indexOf(NEWLINE, headerEnd + 1);
  if (ruleEnd < 0 || bytes.toString("latin1", headerEnd, ruleEnd).trim() !== "---") {
    throw damaged(file, "its second line is not `---`.");
  }
  const stored = bytes.subarray(ruleEnd + 1);
  return { header, body: header.sealedAt === null ? stored : inflate(stored, file) };
}

/** Ends the body at a whole line. A last line that was cut short by a kill was never acknowledged, and is dropped. */
export function withoutTornLine(body: Buffer): Buffer {
  const whole = body.subarray(0, body.lastIndexOf(NEWLINE) + 1);
  const lacksOnlyNewline = parseJson(body.toString("utf8", whole.length)) !== undefined;
  return lacksOnlyNewline ? Buffer.concat([body, Buffer.of(NEWLINE)]) : whole;
}

/** One line at a time, since a whole body may be longer than a string can be. */
export function* linesOf(body: Buffer): Generator<string> {
  const whole = withoutTornLine(body);
  for (let start = 0; start < whole.length;) {
    const end = whole.indexOf(NEWLINE, start);
    yield whole.toString("utf8", start, end);
    start = end + 1;
  }
}

export function decodeEntry(line: string): Entry | undefined {
  return entrySchema.safeParse(parseJson(line)).data;
}

/** Later releases may add kinds of entry, which this one passes over. */
function isFromLaterRelease(line: string): boolean {
  const type = typeSchema.safeParse(parseJson(line)).data?.type;
  return type !== undefined && !knownTypes.has(type);
}

/** A line that cannot be read becomes a `damaged` entry, so that a gap in the record is never silent. */
export function decodeEntries({ header, body }: Cosm): Entry[] {
  const entries: Entry[] = [];
  let number = 2;
  for (const line of linesOf(body)) {
    number++;
    const entry = decodeEntry(line);
    if (entry) entries.push(entry);
    else if (line.trim() !== "" && !isFromLaterRelease(line)) {
      const { at, turn } = entries.at(-1) ?? { at: header.createdAt, turn: 0 };
      entries.push({ type: "damaged", at, turn, line: number });
    }
  }
  return entries;
}
