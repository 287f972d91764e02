// What the worker sends to one session. Each frame wakes three processes that the page then competes with, so the
// answers to a chain of quick calls travel together.
import { encodeMessage } from "../../../shared/protocol/frames.ts";

const MAX_HELD_MS = 25;
const MAX_HELD_CHARACTERS = 64 * 1024;

export class Outbox {
  readonly #write: (lines: string) => void;
  #held = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(write: (lines: string) => void) {
    this.#write = write;
  }

  /** Messages keep their order, so one that cannot wait takes the earlier ones with it. */
  send(message: unknown, { mayWait }: { mayWait: boolean }): void {
    const line = encodeMessage(message);
    if (this.#held.length + line.length > MAX_HELD_CHARACTERS) this.#flush();
    this.#held = this.#held ? `${this.#held}\n${line}` : line;
    if (mayWait && this.#held.length <= MAX_HELD_CHARACTERS)
      this.#timer ??= setTimeout(() => this.#flush(), MAX_HELD_MS);
    else this.#flush();
  }

  /** Drops what is held. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#held = "";
  }

  #flush(): void {
    const lines = this.#held;
    this.clear();
    if (lines) this.#write(lines);
  }
}
