// Scrolling by screenfuls.
import type { Scrolled } from "../../../shared/protocol/input.ts";
import { nextFrame } from "../drawing.ts";
import { closest, elementAt, queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { topModal } from "../tree/modal.ts";
import { isInView, styleOf } from "../tree/visibility.ts";

/** A screenful is a little short, so that no line falls between two of them or stays under a bar. */
const SCREENFUL = 0.85;

function scrolls(element: Element): boolean {
  if (element.scrollHeight <= element.clientHeight + 1) return false;
  return element === document.scrollingElement || /auto|scroll/.test(styleOf(element).overflowY);
}

function scrollerAround(element: Element): Element | undefined {
  return closest(element, scrolls);
}

function largestScrollerIn(scope: Element): Element | undefined {
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  const scrollers = [scope, ...queryAll("*", scope)].filter((element) => scrolls(element) && isInView(element));
  return scrollers.sort((one, other) => area(other) - area(one))[0];
}

/** The open dialog's content, else the window, else the pane that an app scrolls in its place. */
function mainScroller(): Element | undefined {
  const modal = topModal();
  const page = document.scrollingElement;
  if (modal) return largestScrollerIn(modal) ?? scrollerAround(modal);
  if (page && scrolls(page)) return page;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return (middle && scrollerAround(middle)) ?? largestScrollerIn(document.documentElement);
}

export async function scrollPages(pages: number, target?: Element): Promise<Scrolled> {
  const scroller = look(() => (target ? (largestScrollerIn(target) ?? scrollerAround(target)) : mainScroller()));
  if (!scroller) return { moved: false, atEnd: true };
  const from = scroller.scrollTop;
  scroller.scrollBy({ top: pages * SCREENFUL * scroller.clientHeight, behavior: "instant" });
  const moved = scroller.scrollTop !== from;
  await nextFrame();
  const { scrollTop, clientHeight, scrollHeight } = scroller;
  return { moved, atEnd: pages < 0 ? scrollTop < 1 : scrollTop + clientHeight > scrollHeight - 1 };
}
