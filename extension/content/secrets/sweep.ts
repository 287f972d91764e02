// Every script's result needs the page's secrets, and a large page is slow to search, so it is searched once for
// each state that it is in.
import type { PageSecret } from "../../../shared/protocol/secrets.ts";
import { ANY_CHANGE } from "../changes.ts";
import { allRoots } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { secretsAmong } from "./credentials.ts";
import { holdsValue, type Piece, pagePieces } from "./pieces.ts";

export interface Sweep {
  pieces: Piece[];
  secrets: PageSecret[];
}

let last: { unobserved: string; sweep: Sweep } | undefined;

/** It listens only until the first change, so a busy page pays nothing. */
const observer = new MutationObserver(() => {
  last = undefined;
  observer.disconnect();
});

/** What can change with no mutation: a field's value, and a new shadow root. */
function unobservedState(): string {
  const fields = allRoots().map((root) => [...root.querySelectorAll("input,textarea")].filter(holdsValue));
  return JSON.stringify(fields.map((inRoot) => inRoot.map(({ value }) => value)));
}

/** Nothing tells of what a script puts in such a root's slots. */
function fillsSlotsByScript(root: Document | ShadowRoot): boolean {
  return root instanceof ShadowRoot && root.slotAssignment === "manual";
}

/** Gives the same object for as long as the page's texts are the same. */
export function sweepPage(): Sweep {
  return look(() => {
    const unobserved = unobservedState();
    const isSame = last?.unobserved === unobserved && observer.takeRecords().length === 0;
    if (last && isSame && !allRoots().some(fillsSlotsByScript)) return last.sweep;
    const pieces = pagePieces();
    last = { unobserved, sweep: { pieces, secrets: secretsAmong(pieces) } };
    for (const root of allRoots()) {
      observer.observe(root, ANY_CHANGE);
    }
    return last.sweep;
  });
}
