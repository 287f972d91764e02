// A guard stands at the window while one piece of trusted input arrives, ahead of the page's own handlers.
import type { Arrival } from "../../../shared/protocol/input.ts";
import { present } from "./present.ts";
import { watchPage } from "./watch.ts";

/** A guard that the worker never comes back for must not stay in the person's way. */
const UNCLAIMED_MS = 5000;

const swallowed = new WeakSet<Event>();

export function swallow(event: Event): void {
  swallowed.add(event);
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Every guard hears through this. It is left in place, since changing a window's listeners costs more than a click. */
function passToGuard(event: Event): void {
  if (!event.isTrusted) return;
  if (event instanceof MouseEvent || event instanceof KeyboardEvent) present.inputAt = performance.now();
  present.guard?.hear(event);
}

export class Guard {
  /** What is answered if the guard ends now. */
  verdict: Arrival = "none";
  isOver = false;
  hasHeard = false;
  readonly #arrival = Promise.withResolvers<Arrival>();
  readonly #listeners: { types: string[]; listener(event: Event): void }[] = [];
  readonly #expiry = setTimeout(() => {
    this.verdict = "none";
    this.conclude();
  }, UNCLAIMED_MS);

  /** Whether the worker is told the verdict at once, before the page's handlers can open a dialog or leave. */
  readonly #announces: boolean;

  constructor({ announces = true } = {}) {
    this.#announces = announces;
    present.guard?.conclude();
    present.guard = this;
    watchPage();
  }

  get arrival(): Promise<Arrival> {
    return this.#arrival.promise;
  }

  on<Type extends keyof WindowEventMap>(types: Type[], listener: (event: WindowEventMap[Type]) => void): void {
    this.#listeners.push({ types, listener });
    // Adding it again changes nothing, unless `document.open()` has taken every listener away.
    for (const type of types) addEventListener(type, passToGuard, true);
  }

  /** As with the browser's own listeners, those after one that swallows the event or ends the guard hear nothing. */
  hear(event: Event): void {
    for (const { types, listener } of this.#listeners) {
      if (this.isOver || swallowed.has(event)) return;
      if (!types.includes(event.type)) continue;
      this.hasHeard = true;
      listener(event);
    }
  }

  /** From here the guard lasts as long as the request that waits for it. */
  claim(signal: AbortSignal): void {
    if (this.isOver) return;
    clearTimeout(this.#expiry);
    signal.addEventListener("abort", () => this.conclude());
  }

  conclude(): void {
    if (this.isOver) return;
    this.isOver = true;
    if (this.#announces) present.announce?.(this.verdict);
    clearTimeout(this.#expiry);
    this.#arrival.resolve(this.verdict);
  }
}
