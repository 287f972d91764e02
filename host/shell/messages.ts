// What the session, the shell's thread and the code inside the sandbox say to each other.
import type { VerbOutline } from "../../shared/api/build-api.ts";
import type { ErrorData } from "../../shared/protocol/errors.ts";

export interface Reply {
  output: unknown;
  /** How to print the output, where its contract says. */
  shown?: string;
}

export interface Image {
  data: string;
  mime_type: string;
}

export interface Outcome {
  shown?: string;
  valueJson?: string;
  errors: string[];
  images: Image[];
}

export interface GuestSetup {
  verbs: VerbOutline[];
  /** The user's home folder. */
  home: string;
  widgeonHome: string;
}

/** See `BUSY_SINCE` and `INTERRUPT`. Shared memory is the only way to reach a thread that is in a loop. */
export type Flags = BigInt64Array<SharedArrayBuffer>;

/** When the thread began its present stretch of work, or 0 while it waits. */
export const BUSY_SINCE = 0;
/** Not 0 when the running code must end. */
export const INTERRUPT = 1;

export const MAX_BUSY_SECONDS = 10;
export const ENDLESS = `LimitExceeded: the code computed for over ${MAX_BUSY_SECONDS} s without a pause. Look for an endless loop.`;
export const MAX_MEMORY_MIB = 512;

export type ToThread =
  | { type: "set up"; setup: GuestSetup }
  | { type: "run"; code: string }
  | { type: "reply"; id: number; json: string }
  | { type: "abandon"; reason: string };

export type FromThread =
  | { type: "call"; id: number; verb: string; json: string }
  | { type: "print"; text: string }
  | { type: "done"; outcome: Outcome; isBroken?: boolean };

export type WireReply = Reply | { error: ErrorData };

/** All that the sandbox can reach. Text crosses as JSON, which survives NUL and half pairs. */
export interface GuestHost {
  call(id: number, verb: string, json: string): void;
  print(json: string): void;
  done(json: string): void;
  startTimer(id: number, ms: number): void;
  /** Gives a URL's parts as JSON, after setting one of them if asked; `null` for an invalid URL. */
  url(json: string): string;
  toBytes(json: string, encoding: string): ArrayBuffer;
  toText(bytes: ArrayBufferLike, encoding: string): string;
}
