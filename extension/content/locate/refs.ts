// The Ref of an element: what an agent is told of it, and can hand back.
import { isUid } from "../../../shared/locate/path.ts";
import { clip } from "../../../shared/locate/text.ts";
import type { Entry } from "../../../shared/protocol/page.ts";
import type { Ref } from "../../../shared/verbs/target.ts";
import { look } from "../tree/look.ts";
import { isInert } from "../tree/modal.ts";
import { nameOf } from "../tree/names.ts";
import { statesOf } from "../tree/states.ts";
import { isInView } from "../tree/visibility.ts";
import { contextFor } from "./context.ts";
import { pathOf } from "./emit-path.ts";
import { shownRoleOf } from "./segments.ts";
import { uidOf } from "./uids.ts";

const TEXT_LIMIT = 200;
const CONTEXT_LIMIT = 70;

/** Where no lasting path exists, the uid stands in: it is a target too. */
export function fullPathOf(element: Element, entry?: Entry): string {
  const path = entry?.path === "" ? undefined : pathOf(element);
  if (!path) return uidOf(element);
  return entry ? `${entry.path}/${path}` : path;
}

export function refOf(element: Element, entry?: Entry, score = 100, knownPath?: string): Ref {
  return look(() => {
    const path = knownPath ?? fullPathOf(element, entry);
    const isByPosition = isUid(path) || /\]($|\/)/.test(path);
    const context = isByPosition && contextFor(element);
    return {
      uid: uidOf(element),
      path,
      role: shownRoleOf(element),
      text: clip(nameOf(element), TEXT_LIMIT),
      ...(context && { context: clip(context, CONTEXT_LIMIT) }),
      score: score / 100,
      ...statesOf(element),
      ...((entry?.offscreen || !isInView(element)) && { offscreen: true }),
      ...((entry?.inert || isInert(element)) && { inert: true }),
    };
  });
}
