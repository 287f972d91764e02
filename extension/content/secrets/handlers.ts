import type { Handlers } from "../../../shared/protocol/peer.ts";
import type { SecretElementRequests, SecretLookup, SecretPageRequests } from "../../../shared/protocol/secrets.ts";
import { nextChange } from "../changes.ts";
import type { Found } from "../locate/found.ts";
import { heldTasksRun } from "../queued-tasks.ts";
import { queryGiven } from "../tree/css.ts";
import { isHidden } from "../tree/visibility.ts";
import { listForMasking, mask, unmask } from "./masks.ts";
import { type Sweep, sweepPage } from "./sweep.ts";

let pointer: Animation | undefined;
let listed: Sweep | undefined;

function shownText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: a hidden "Copied!" inside it is no part of the secret.
  return element instanceof HTMLElement ? element.innerText : element.textContent;
}

function lookUp(css: string): SecretLookup {
  const all = queryGiven(css);
  const matches = all.length > 1 ? all.filter((element) => !isHidden(element)) : all;
  const [element] = matches;
  if (!element || matches.length > 1) return { problem: all.length > 0 ? "ambiguous" : "missing", count: all.length };
  const isTyped = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const value = isTyped ? element.value : shownText(element).trim();
  if (!value) return { problem: "empty", count: 1 };
  return /[•●*]{4}/.test(value) ? { problem: "obscured", count: 1 } : { value };
}

export const secretPageHandlers: Handlers<SecretPageRequests> = {
  secret_at: async ({ css, waitMs }, signal) => {
    const deadline = performance.now() + waitMs;
    await heldTasksRun();
    for (;;) {
      const found = lookUp(css);
      const left = deadline - performance.now();
      if ("value" in found || found.problem === "ambiguous" || left <= 0) return found;
      // A script can set a field's value with no mutation, so a change is not the only thing to wait for.
      await nextChange(signal, Math.min(left, 250));
    }
  },
  page_secrets: () => sweepPage().secrets,
  page_texts: () => {
    listed = sweepPage();
    return { texts: listForMasking(listed.pieces), secrets: listed.secrets };
  },
  texts_changed: () => sweepPage() !== listed,
  mask: ({ ranges }) => mask(ranges),
  unmask: () => ({ held: unmask() }),
  stop_pointing: () => pointer?.cancel(),
};

export const secretElementHandlers: Handlers<SecretElementRequests, Found> = {
  point_out: (_params, { element, path }) => {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    pointer?.cancel();
    const ring = { outline: "3px solid #e8590c", outlineOffset: "3px" };
    pointer = element.animate([ring, ring], { duration: 60_000, iterations: Infinity });
    return path;
  },
};
