// The browser's own selector queries, which stop at shadow roots, arranged to be quick on a large document.
import { followsFromMarkup, perElements } from "./markup.ts";

const LARGE_DOCUMENT = 3000;
const MAX_SORTED = 300;
/** A comma in one of these does not divide a list of selectors. */
const NESTED = /\([^)]*[,(]|["'\\]/;

/** Indexing a node list is several times faster than iterating it. */
export function listOf(nodes: NodeListOf<Element>, list: Element[] = []): Element[] {
  for (let index = 0, count = nodes.length; index < count; index++) list.push(nodes.item(index));
  return list;
}

const matching: (selector: string) => Element[] = perElements((selector: string) => {
  const isOneRole = /^\[role[~=][^,]*$/.test(selector);
  return isOneRole
    ? matching("[role]").filter((at) => at.matches(selector))
    : listOf(document.querySelectorAll(selector));
}, followsFromMarkup);

function inDocumentOrder(one: Element, other: Element): number {
  return one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** The browser has a fast path for one simple selector but none for a list, and most of a list usually finds nothing. */
export const selectInDocument = perElements((selector: string) => {
  if (NESTED.test(selector) || document.getElementsByTagName("*").length < LARGE_DOCUMENT) return matching(selector);
  const isAbsent = (part: string): boolean => {
    const tag = /^[a-z]\w*(?=$|[[:])/.exec(part)?.[0];
    return (tag !== undefined && document.getElementsByTagName(tag).length === 0) || matching(part).length === 0;
  };
  const parts = selector.split(",").filter((part) => !isAbsent(part));
  const [only, other] = parts;
  if (!other) return only ? matching(only) : [];
  const count = parts.reduce((sum, part) => sum + matching(part).length, 0);
  if (count > MAX_SORTED) return matching(parts.join(","));
  return [...new Set(parts.flatMap(matching))].sort(inDocumentOrder);
}, followsFromMarkup);
