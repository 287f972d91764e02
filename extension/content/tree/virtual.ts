// Tells a list that draws only the rows near its window from one that holds them all.
import { childElementsOf, closest, queryAll } from "./composed.ts";
import { perLook } from "./look.ts";
import { leadOf } from "./text.ts";
import { boxOf, styleOf } from "./visibility.ts";

/** The number of rows that a container claims, if that is more than it holds. -1 means "many". */
export function declaredRowCount(container: Element): number | undefined {
  const claimed = container.ariaRowCount ?? childElementsOf(container)[0]?.ariaSetSize;
  if (!claimed) return undefined;
  const held = container.ariaRowCount ? queryAll("tr,[role=row]", container) : childElementsOf(container);
  return Number(claimed) < 0 || Number(claimed) > held.length ? Number(claimed) : undefined;
}

/** Much taller than the rows in it: room is kept, by a height, padding or a spacer, for rows that are not there. */
function keepsRoom(container: Element): boolean {
  const { height } = boxOf(container);
  const scroller = closest(
    container,
    (at) => /auto|scroll/.test(styleOf(at).overflowY) && at.scrollHeight > at.clientHeight,
  );
  const room = scroller === container ? container.scrollHeight : height;
  const sight = scroller?.clientHeight ?? innerHeight;
  if (room < 2 * sight) return false;
  const children = childElementsOf(container);
  const ends = [children.find(leadOf) ?? [], children.findLast(leadOf) ?? []].flat();
  const spare = Math.max(sight, scroller ? 0 : room / 2);
  // If the first and last rows already span it, the thousands between them need no measuring.
  if (room - heightSpanned(ends) <= spare) return false;
  const rows = children.filter(leadOf);
  return rows.length >= (scroller ? 1 : 3) && room - heightSpanned(rows) > spare;
}

function heightSpanned(rows: Element[]): number {
  const boxes = rows.map(boxOf);
  const top = boxes.reduce((least, box) => Math.min(least, box.top), Number.POSITIVE_INFINITY);
  const bottom = boxes.reduce((most, box) => Math.max(most, box.bottom), Number.NEGATIVE_INFINITY);
  return bottom - top;
}

export const drawsOnlySome = perLook(
  (container: Element): boolean =>
    declaredRowCount(container) !== undefined ||
    (!/^(html|body|main)$/.test(container.localName) && keepsRoom(container)),
);

export function isVirtualised(element: Element): boolean {
  return closest(element, drawsOnlySome) !== undefined;
}
