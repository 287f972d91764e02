// A cell may swap its text for an editor as it is pressed. It then has another name, and is still the same cell.
import { normalize } from "../../../shared/locate/text.ts";
import { closest, queryAll } from "../tree/composed.ts";
import { isRow } from "../tree/roles.ts";
import { flatText, visibleText } from "../tree/text.ts";
import { isShown } from "../tree/visibility.ts";
import { fieldsIn, isNative } from "./fields.ts";

const MAX_ROW_TEXT = 2000;

export function editorIn(element: Element): Element | undefined {
  return fieldsIn(element)[0] ?? queryAll("select", element).find(isShown);
}

function restOfRow(element: Element): string {
  const row = closest(element, isRow);
  return row && row !== element ? visibleText(row, MAX_ROW_TEXT, (node) => node === element) : "";
}

/** What the rows around it say too, such as Edit, would still be there after it was recycled. */
function identifiesRow(element: Element, beside: string): boolean {
  const row = closest(element, isRow);
  const others = [row?.previousElementSibling, row?.nextElementSibling].flatMap((at) => (at ? flatText(at) : []));
  return beside.split("\n").some((line) => line !== "" && !others.some((other) => other.includes(line)));
}

function heldBy(editor: Element): string {
  if (editor instanceof HTMLSelectElement) return normalize(editor.selectedOptions[0]?.label ?? "");
  return isNative(editor) ? normalize(editor.value) : flatText(editor);
}

/** Call it while the element is known to be the right one. Gives a test of whether it has since opened an editor. */
export function watchForEditor(element: Element): () => boolean {
  if (editorIn(element)) return () => false;
  const [text, beside] = [flatText(element), restOfRow(element)];
  return () => {
    const editor = element.isConnected && editorIn(element);
    if (!editor || restOfRow(element) !== beside) return false;
    // An editor may hold the raw form of a date or a price.
    return heldBy(editor) === text || identifiesRow(element, beside);
  };
}
