// Tells a splash screen from a page that is ready, so that an agent knows to wait.
import { queryAll } from "../tree/composed.ts";
import { isInView } from "../tree/visibility.ts";
import { kindOf } from "./parts.ts";

const BUSY = "[aria-busy=true],progress,[role=progressbar]";

function spins(animation: Animation): boolean {
  return animation.playState === "running" && animation.effect?.getTiming().iterations === Number.POSITIVE_INFINITY;
}

/** `listed` is what an outline of the page found. A heading makes a page of it, unless something says that it is busy. */
export function looksUnready(listed: Set<Element>): boolean {
  const kinds = new Set([...listed].map(kindOf));
  if (kinds.has("control") || kinds.has("row") || kinds.has("frame")) return false;
  return !kinds.has("heading") || queryAll(BUSY).some(isInView) || document.getAnimations().some(spins);
}
