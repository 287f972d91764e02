/** One kind of event, with any number of listeners. */
export class Signal<Value = void> {
  readonly #listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void, until?: AbortSignal): void {
    if (until?.aborted) return;
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener), { once: true });
  }

  /** For a listener that was given no signal. */
  unlisten(listener: (value: Value) => void): void {
    this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
