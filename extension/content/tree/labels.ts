// A field's `<label>`s. Asking each field for its `labels` searches the whole document every time.
import { perMarkup } from "./markup.ts";

const labelsIn = perMarkup(
  (root: Node): Map<Element | null, HTMLLabelElement[]> => {
    const isParent = root instanceof Document || root instanceof DocumentFragment || root instanceof Element;
    return Map.groupBy(isParent ? root.querySelectorAll("label") : [], (label) => label.control);
  },
  (root) => root === document,
);

export function labelsOf(element: Element): HTMLLabelElement[] {
  return labelsIn(element.getRootNode()).get(element) ?? [];
}
