// A control whose words are all out of sight is named by its tooltip or its picture, which its raw text does not show.
import { hasShadowRoots } from "../tree/composed.ts";
import { perStillPage } from "../tree/markup.ts";
import { hasIconMarkup } from "../tree/names.ts";
import { isSqueezed, READABLE } from "../tree/text.ts";
import { isDrawn } from "../tree/visibility.ts";

function isWords(node: Node): boolean {
  return node instanceof Text && READABLE.test(node.data);
}

/** The elements between one and its first words. None if it has words of its own, which show whenever it does. */
export function wrappersIn(element: Element): Element[] {
  if (!element.firstElementChild) return [];
  for (let child = element.firstChild; child; child = child.nextSibling) if (isWords(child)) return [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let words = walker.nextNode();
  while (words && !isWords(words)) words = walker.nextNode();
  const wrappers: Element[] = [];
  for (let at = words?.parentElement; at && at !== element; at = at.parentElement) wrappers.push(at);
  return wrappers;
}

/** No watch sees into a shadow root. */
const keptAnswers = perStillPage(
  () => new Map<Element, boolean>(),
  () => !hasShadowRoots(),
);

/** `wrappers` is what `wrappersIn` gave. Only styles can say that the words are out of sight, so ask in each look. */
export function mayGoByIcon(element: Element, wrappers: Element[]): boolean {
  const [innermost] = wrappers;
  if (!innermost) return false;
  if (innermost.checkVisibility({ visibilityProperty: true, contentVisibilityAuto: true })) {
    // The words of an open popup are no part of its opener's name.
    return wrappers.some(isSqueezed) || element.hasAttribute("aria-haspopup");
  }
  if (isDrawn(element)) return true;
  // Asking for a style in a part that is not drawn has the browser work out all of that part's.
  const answers = keptAnswers();
  const answer = answers.get(element) ?? hasIconMarkup(element);
  answers.set(element, answer);
  return answer;
}
