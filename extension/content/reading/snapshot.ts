// The controls of a document, under the sections and rows that hold them.
import type { SnapshotNode } from "../../../shared/locate/results.ts";
import { CONTROL_ROLES, rolesMeantBy } from "../../../shared/locate/roles.ts";
import { clip } from "../../../shared/locate/text.ts";
import type { Listing, ReaderRequests } from "../../../shared/protocol/reading.ts";
import { shownRoleOf } from "../locate/segments.ts";
import { uidOf } from "../locate/uids.ts";
import { childElementsOf, queryAll } from "../tree/composed.ts";
import { declaredRoleOf, selectorFor } from "../tree/declared-roles.ts";
import { isInert, topModal } from "../tree/modal.ts";
import { nameOf } from "../tree/names.ts";
import { isInPutOff, isPutOff } from "../tree/put-off.ts";
import { hasRole, isClickable, isControl } from "../tree/roles.ts";
import { statesOf } from "../tree/states.ts";
import { isRendered, sightOf } from "../tree/visibility.ts";
import { isPresent, kindOf, noteFrame, nothingOmitted, rootsOf } from "./parts.ts";
import { fieldValue } from "./values.ts";

const VALUE_LENGTH = 200;
const COUNTED_ROLES = [...CONTROL_ROLES, "heading", "alert", "status"];

function nodeOf(element: Element, depth: number): SnapshotNode {
  const value = fieldValue(element);
  return {
    depth,
    uid: uidOf(element),
    role: shownRoleOf(element),
    text: shownRoleOf(element) === "main" ? "" : clip(nameOf(element)),
    value:
      value && (value !== nameOf(element) || element.matches(":read-write,select"))
        ? clip(value, VALUE_LENGTH)
        : undefined,
    ...statesOf(element),
    ...(sightOf(element) === "offscreen" && { offscreen: true }),
  };
}

function isWorthNaming(holder: Element, inner: Element): boolean {
  const addsNothing = holder.localName === "li" && [nameOf(inner), ""].includes(nameOf(holder));
  return /^(row|section|collection)$/.test(kindOf(holder) ?? "") && !addsNothing;
}

/** Controls, headings and notices; and rows and pictures that take a click themselves. */
function isListedAnyway(element: Element): boolean {
  const role = declaredRoleOf(element);
  if (role && /^(heading|alert|status)$/.test(role)) return true;
  return role === "listbox" ? false : isControl(element) || isClickable(element);
}

export const snapshot: ReaderRequests["snapshot"] = ({ roles: words, inView, limit, ...scope }) => {
  const listing: Listing<SnapshotNode> = { nodes: [], frames: [], omitted: nothingOmitted() };
  const { nodes, omitted } = listing;
  const roles = words?.flatMap((word) => rolesMeantBy(word));
  const mayCount = !topModal() && !roles?.some((role) => /^(row|region|clickable)$/.test(role));
  /** The ancestors of the element being visited. A section or row among them is listed once something in it is. */
  const around: { element: Element; depth?: number }[] = [];

  function depthFor(element: Element): number {
    let depth = 0;
    for (const holder of around) {
      if (holder.depth === undefined && isWorthNaming(holder.element, element)) {
        holder.depth = depth;
        nodes.push(nodeOf(holder.element, depth));
      }
      depth = holder.depth === undefined ? depth : holder.depth + 1;
    }
    return depth;
  }

  function list(element: Element): number | undefined {
    // What is only counted need not be measured.
    const sight = nodes.length >= limit && !inView ? "visible" : sightOf(element);
    if (sight === "hidden") return undefined;
    if (scope.root === undefined && (scope.entry?.inert || isInert(element))) omitted.inert++;
    else if (inView && (sight === "offscreen" || scope.entry?.offscreen)) omitted.offscreen++;
    else if (nodes.length >= limit) omitted.overLimit++;
    else {
      const isFrame = kindOf(element) === "frame";
      const frame = isFrame ? noteFrame(listing.frames, element, scope.entry) : undefined;
      if (isFrame && frame === undefined) return undefined;
      const depth = depthFor(element);
      nodes.push({ ...nodeOf(element, depth), frame });
      return depth;
    }
    return undefined;
  }

  const counted = roles ?? COUNTED_ROLES;
  const selector = selectorFor(counted);

  /** Only what declares itself is counted, which needs no walk, nor any style from a section that is put off. */
  function count(elements: Element[]): number {
    return elements.filter((at) => counted.includes(declaredRoleOf(at) ?? "") && (isInPutOff(at) || isRendered(at)))
      .length;
  }

  function visit(element: Element): void {
    if (nodes.length >= limit && mayCount && !inView) {
      omitted.overLimit += count([element, ...queryAll(selector, element)]);
      return;
    }
    const isWanted =
      declaredRoleOf(element) === "iframe" || (roles ? hasRole(element, roles) : isListedAnyway(element));
    around.push({ element, depth: isWanted ? list(element) : undefined });
    if (inView && mayCount && !scope.entry?.inert && isPutOff(element) && !isInert(element)) {
      omitted.offscreen += count(queryAll(selector, element));
    } else for (const child of childElementsOf(element)) if (isPresent(child)) visit(child);
    around.pop();
  }

  for (const root of rootsOf(scope)) if (root instanceof Element) visit(root);
  return listing;
};
