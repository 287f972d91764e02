import type { Readable } from "node:stream";
import { MAX_MESSAGE_CHARACTERS } from "../../shared/protocol/frames.ts";

/** Not `readline`, which has no size limit and also breaks lines at U+2028, a character that JSON leaves as it is. */
export function readLineBatches(stream: Readable, onLines: (lines: string[]) => void, ending = "\n"): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split(ending);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) onLines(lines);
    if (unfinished.length > MAX_MESSAGE_CHARACTERS) stream.destroy();
  });
  // A "close" event follows every error, and that is where the callers act.
  stream.on("error", () => undefined);
}

export function readLines(stream: Readable, onLine: (line: string) => void, ending?: string): void {
  readLineBatches(stream, (lines) => lines.forEach((line) => void onLine(line)), ending);
}
