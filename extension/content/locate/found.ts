// The one element that a target means, as an element method receives it.
import { candidatesFor, choose } from "../../../shared/locate/verdict.ts";
import type { Entry, Query } from "../../../shared/protocol/page.ts";
import type { Ref, Target } from "../../../shared/verbs/target.ts";
import { recheck } from "../tree/recheck.ts";
import { gather } from "./gather.ts";
import { fullPathOf, refOf } from "./refs.ts";
import { uidOf } from "./uids.ts";

export interface Located {
  element: Element;
  /** Absent in the top document. */
  entry?: Entry;
  /** As it was when the element was found. */
  path: string;
  ref(): Ref;
  /** Whether it is still the element described, and not a node that now shows something else. Cheap and synchronous. */
  stillMatches(): boolean;
}

export interface Found extends Located {
  /** Aborted when the worker withdraws the request, or goes away. */
  signal: AbortSignal;
}

/** `chosen` is the worker's pick among several frames, with a path that tells it from its twins in those. */
export function findOne(query: Query, chosen?: Pick<Ref, "uid" | "path">): Located | undefined {
  const { matches, stillFits } = gather(query);
  const verdict = choose(matches, query.target, query);
  if (!("winner" in verdict)) return undefined;
  const { winner } = verdict;
  const { element } = winner;
  if (chosen && uidOf(element) !== chosen.uid) return undefined;
  const path = chosen?.path ?? fullPathOf(element, query.entry);
  return {
    element,
    entry: query.entry,
    path,
    ref: () => refOf(element, query.entry, winner.score, path),
    stillMatches: () => element.isConnected && recheck(() => stillFits(winner)),
  };
}

/** In this document, as it is now. */
export function resolveTarget(target: Target): Element | undefined {
  const verdict = choose(gather({ target }).matches, target, {});
  return "winner" in verdict ? verdict.winner.element : undefined;
}

/** Every live element in this document that a target describes, tied or not. */
export function liveMatches(target: Target): Element[] {
  const matches = candidatesFor(gather({ target }).matches, target);
  return matches.filter((match) => match.whole && !match.inert).map((match) => match.element);
}
