// What a widget asks of a page: which state it is in, what an observation reads, and how a transition went.
import { inLowerCase } from "../../../shared/locate/text.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import type { WidgetPageRequests } from "../../../shared/protocol/widgets.ts";
import { onceParsed } from "../changes.ts";
import { fieldValue } from "../reading/values.ts";
import { parentOf } from "../tree/composed.ts";
import { queryGiven } from "../tree/css.ts";
import { perLook } from "../tree/look.ts";
import { topModal } from "../tree/modal.ts";
import { shownChildrenOf, textPieces, visibleText } from "../tree/text.ts";
import { isHidden } from "../tree/visibility.ts";
import { forgetSigns, markSign, readSign } from "./signs.ts";

const textShownIn = perLook((root: Element): string => inLowerCase(visibleText(root)));

/** Whether reading `root` would come to this node. */
function isReadIn(root: Element, node: Node): boolean {
  const parent = parentOf(node);
  return node === root || (parent !== null && shownChildrenOf(parent).includes(node) && isReadIn(root, parent));
}

/** A keyword is usually in one text node, which spares reading the whole page. */
function shows(root: Element, keyword: string): boolean {
  const word = inLowerCase(keyword);
  const isInOnePiece = textPieces().some(({ node, text }) => text.includes(word) && isReadIn(root, node));
  return isInOnePiece || textShownIn(root).includes(word);
}

function countKeywords({ lists }: { lists: string[][] }): [number, number][] {
  const page = document.documentElement;
  const countIn = (root: Element, list: string[]): number => list.filter((word) => shows(root, word)).length;
  return lists.map((list) => [countIn(topModal() ?? page, list), countIn(page, list)]);
}

/** Text is what a person would see. A value or an attribute may just as well be on something hidden. */
function readSelector({ selector, extract }: { selector: string; extract: string }): unknown {
  const all = queryGiven(selector);
  const shown = all.filter((element) => !isHidden(element));
  if (extract === "count") return shown.length;
  if (extract === "exists") return shown.length > 0;
  if (extract === "texts") return shown.map((element) => visibleText(element));
  if (extract === "text") return shown[0] ? visibleText(shown[0]) : null;
  const first = shown[0] ?? all[0];
  if (!first) return null;
  // The attribute of a password field is its value too, and leaves the page only as a handle.
  const isValue = extract === "value" || (extract === "attr:value" && first instanceof HTMLInputElement);
  return isValue ? (fieldValue(first) ?? null) : first.getAttribute(extract.slice("attr:".length));
}

export const widgetPageHandlers: Handlers<WidgetPageRequests> = {
  count_keywords: onceParsed(countKeywords),
  read_selector: onceParsed(readSelector),
  mark_sign: onceParsed(markSign),
  read_sign: onceParsed(readSign),
  forget_signs: forgetSigns,
};
