// A field's `<label>`s. Asking each field for its `labels` searches the whole document every time.
import { perLook } from "./look.ts";
import { perElements } from "./markup.ts";

const labelsNowIn = perLook((root: Node): Map<Element | null, HTMLLabelElement[]> => {
  const isParent = root instanceof Document || root instanceof DocumentFragment || root instanceof Element;
  return Map.groupBy(isParent ? root.querySelectorAll("label") : [], (label) => label.control);
});

const keptLabelsIn = perElements(labelsNowIn, (root) => root === document);

export function labelsOf(element: Element): HTMLLabelElement[] {
  // A custom element can become a field, and take a label from another, with no change of markup.
  const labelsIn = /-/.test(element.localName) ? labelsNowIn : keptLabelsIn;
  return (labelsIn(element.getRootNode()).get(element) ?? []).filter((label) => label.control === element);
}
