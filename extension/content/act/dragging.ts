// The far end of a drag. The press that began it was guarded like any other.
import type { Obstacle } from "../../../shared/protocol/input.ts";
import type { Point } from "../../../shared/protocol/page.ts";
import { ANY_CHANGE } from "../changes.ts";
import { nextFrame } from "../drawing.ts";
import type { Found } from "../locate/found.ts";
import { contains } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { styleOf } from "../tree/visibility.ts";
import { approach } from "./approach.ts";
import { swallow } from "./guard.ts";
import { anySpotOn, hitAt, pointsOn, type Spot } from "./surface.ts";

const DRAG_MS = 60_000;

interface Drag {
  isNative: boolean;
  wasDropped: boolean;
  hasChanged: boolean;
  over: AbortController;
  zone?: Element;
}

let drag: Drag | undefined;

/** Call it before the press. */
export function watchDrag(from: Element): void {
  drag?.over.abort();
  // What is drawn on a canvas changes with no trace in the document.
  const own: Drag = {
    isNative: false,
    wasDropped: false,
    hasChanged: from.matches("canvas"),
    over: new AbortController(),
  };
  drag = own;
  const signal = AbortSignal.any([own.over.signal, AbortSignal.timeout(DRAG_MS)]);
  const options = { capture: true, signal };
  const observer = new MutationObserver(() => (own.hasChanged = true));
  for (const root of new Set([document, from.getRootNode()])) {
    observer.observe(root, ANY_CHANGE);
  }
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["input", "scroll"]) addEventListener(type, () => (own.hasChanged = true), options);
  addEventListener("dragstart", () => (own.isNative = true), options);
  function onDrop(event: DragEvent): void {
    const hit = hitAt({ x: event.clientX, y: event.clientY });
    // A sortable list has put the dragged item under the pointer by now.
    own.wasDropped = !!hit && !!own.zone && (contains(own.zone, hit) || contains(from, hit) || contains(hit, from));
    if (!own.wasDropped) swallow(event);
  }
  addEventListener("drop", onDrop, options);
}

/** The picture of the dragged thing may hang over the zone, and is no obstacle. */
function spotUnderGhost(element: Element): Spot | undefined {
  const [point] = pointsOn(element);
  const cover = point && hitAt(point);
  const isGhost = cover && !contains(cover, element) && /grab|move/.test(styleOf(cover).cursor);
  return anySpotOn(element) ?? (isGhost ? { point, surface: element } : undefined);
}

export async function dropPoint(_params: object, found: Found): Promise<{ point: Point } | { obstacle: Obstacle }> {
  const spot = await approach(found.element, found, { attempt: 0 }, spotUnderGhost);
  if (drag) drag.zone = found.element;
  return "obstacle" in spot ? spot : { point: spot.point };
}

export async function dragEnded(): Promise<{ problem?: string }> {
  await nextFrame();
  const ended = drag;
  ended?.over.abort();
  drag = undefined;
  return look(() => {
    if (ended?.isNative) {
      return ended.wasDropped ? {} : { problem: "The place that it was dragged to does not accept it." };
    }
    return ended?.hasChanged
      ? {}
      : { problem: "Nothing moved, so it is not draggable. Try its handle, if it has one." };
  });
}
