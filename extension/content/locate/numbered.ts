// Entries that are named by a running number, such as "2" or "Passenger 2". The name may only say where an entry
// stands, and passes to another when the list changes, so such an entry is known by what it holds.
import { parentOf } from "../tree/composed.ts";
import { perLook } from "../tree/look.ts";
import { nameOf } from "../tree/names.ts";
import { isRow } from "../tree/roles.ts";
import { coreOf, positionsIn, shellOf } from "../tree/rows.ts";
import { flatText } from "../tree/text.ts";
import { givenIn } from "./entry-fields.ts";
import { stepsTo } from "./segments.ts";

export interface NumberedEntry {
  content: string;
  /** A neighbour holds just the same. */
  hasDouble: boolean;
  index: number;
  count: number;
}

const NUMBER = /\d+/;

/** The figures beside fields are mostly sums, which follow the edits. */
const contentOf = perLook((entry: Element): string => {
  const values = givenIn(entry);
  const text = flatText(entry).replace(nameOf(entry), "");
  return JSON.stringify([values.length > 0 ? text.replace(/[\d.,]+/g, "") : text, values]);
});

function placeOf(entry: Element): { siblings: Element[]; index: number } {
  const shell = shellOf(entry);
  const { children, indexOf } = positionsIn(parentOf(shell) ?? shell);
  return { siblings: children, index: indexOf.get(shell) ?? 0 };
}

const asNumbered = perLook((entry: Element): NumberedEntry | undefined => {
  const name = nameOf(entry);
  const { siblings, index } = placeOf(entry);
  const neighbours = [-1, 1].flatMap((step) => {
    const sibling = siblings[index + step];
    const wanted = name.replace(NUMBER, (digits) =>
      String(Number(digits) + step).padStart(/^0./.test(digits) ? digits.length : 0, "0"),
    );
    return sibling && nameOf(coreOf(sibling)) === wanted ? coreOf(sibling) : [];
  });
  if (neighbours.length === 0) return undefined;
  const content = contentOf(entry);
  const hasDouble = neighbours.some((neighbour) => contentOf(neighbour) === content);
  return { content, hasDouble, index, count: siblings.length };
});

/** The innermost row or group around an element that has a number in its name. */
function entryAround(element: Element): Element | undefined {
  const steps = [...stepsTo(element).map((step) => step.element), element];
  return steps.findLast((at) => (isRow(at) || at.matches("fieldset,[role=group]")) && NUMBER.test(nameOf(at)));
}

export function numberedEntryOf(element: Element): NumberedEntry | undefined {
  const entry = entryAround(element);
  return entry && asNumbered(entry);
}

export function isStillIn(element: Element, before: NumberedEntry): boolean {
  const entry = entryAround(element);
  if (!entry || contentOf(entry) !== before.content) return false;
  // Among doubles, a list that has lost its last entry looks just like one that has lost another and closed up.
  const { siblings, index } = placeOf(entry);
  return !before.hasDouble || index !== before.index || siblings.length >= before.count;
}
