// What follows from the document's markup alone stays true from one look to the next, until that markup changes.
// A watch ends at the first change that matters, so a busy page pays for it once. It does not see into shadow roots.
import { perLook } from "./look.ts";

/** Not `class` or `style`, which change at every hover and frame. */
const WATCHED = "id for type role href alt title contenteditable aria-label aria-labelledby aria-modal".split(" ");
const BEYOND_MARKUP = new RegExp(`[.#]|:(?!not\\()|\\[(?!(${WATCHED.join("|")})[\\]=~])`);
const MAX_ANSWERS = 200;

/** Like `perLook`. An answer for which `mayLast` is false is kept for its look alone. */
type Memoizer = <Value, Key = void>(
  compute: (key: Key) => Value,
  mayLast?: (key: Key) => boolean,
) => (key: Key) => Value;

function changesElements({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === "attributes" || [...addedNodes, ...removedNodes].some((node) => node.nodeName !== "#text");
}

function untilChanged(watched: MutationObserverInit, matters = (_change: MutationRecord): boolean => true): Memoizer {
  let memories: Map<unknown, unknown>[] = [];
  const observer = new MutationObserver(judge);
  const catchUp = perLook((): void => judge(observer.takeRecords()));

  function judge(changes: MutationRecord[]): void {
    if (changes.some(matters)) forget();
  }

  function forget(): void {
    observer.disconnect();
    for (const memory of memories) memory.clear();
    memories = [];
  }

  function keep(memory: Map<unknown, unknown>): void {
    if (memories.length === 0) observer.observe(document, { subtree: true, childList: true, ...watched });
    memories.push(memory);
  }

  return <Value, Key>(compute: (key: Key) => Value, mayLast = (_key: Key): boolean => true) => {
    const memory = new Map<Key, { value: Value }>();
    return perLook((key: Key): Value => {
      if (!mayLast(key)) return compute(key);
      catchUp();
      if (memory.size > MAX_ANSWERS) forget();
      let known = memory.get(key);
      if (!known) {
        known = { value: compute(key) };
        if (memory.size === 0) keep(memory);
        memory.set(key, known);
      }
      return known.value;
    });
  };
}

/** For a function of the document's nodes, text and watched attributes, and of no style or state. */
export const perMarkup = untilChanged({ characterData: true, attributeFilter: WATCHED });

/** The same for a function that reads no text, whose answers then outlast a clock or a status line. */
export const perElements = untilChanged({ attributeFilter: WATCHED }, changesElements);

/** The same until any change at all, of `class` and `style` too. */
export const perStillPage = untilChanged({ characterData: true, attributes: true });

/** Whether a selector asks only about tags and watched attributes. */
export function followsFromMarkup(selector: string): boolean {
  return !BEYOND_MARKUP.test(selector);
}
