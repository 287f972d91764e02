// What follows from the document's markup alone stays true from one look to the next, until that markup changes.
// The watch ends at the first change, so a busy page pays for it once. It does not see into shadow roots.
import { perLook } from "./look.ts";

/** Not `class` or `style`, which change at every hover and frame. */
const WATCHED = "id for type role href alt title contenteditable aria-label aria-labelledby aria-modal".split(" ");
const BEYOND_MARKUP = new RegExp(`[.#]|:(?!not\\()|\\[(?!(${WATCHED.join("|")})[\\]=~])`);
const MAX_ANSWERS = 200;

let memories: Map<unknown, unknown>[] = [];
const observer = new MutationObserver(forget);

function forget(): void {
  observer.disconnect();
  for (const memory of memories) memory.clear();
  memories = [];
}

const forgetIfChanged = perLook((): void => {
  if (observer.takeRecords().length > 0) forget();
});

function keep(memory: Map<unknown, unknown>): void {
  if (memories.length === 0) {
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: WATCHED });
  }
  memories.push(memory);
}

/**
 * Like `perLook`, for a function of the document's nodes, text and watched attributes, and of no style or state.
 * An answer for which `mayLast` is false is kept for its look alone.
 */
export function perMarkup<Value, Key = void>(
  compute: (key: Key) => Value,
  mayLast: (key: Key) => boolean = () => true,
): (key: Key) => Value {
  const memory = new Map<Key, { value: Value }>();
  return perLook((key: Key): Value => {
    if (!mayLast(key)) return compute(key);
    forgetIfChanged();
    if (memory.size > MAX_ANSWERS) forget();
    let known = memory.get(key);
    if (!known) {
      known = { value: compute(key) };
      if (memory.size === 0) keep(memory);
      memory.set(key, known);
    }
    return known.value;
  });
}

/** Whether a selector asks only about tags and watched attributes. */
export function followsFromMarkup(selector: string): boolean {
  return !BEYOND_MARKUP.test(selector);
}
