// What the page does in answer to input: the alerts that it shows, and whether it starts to leave.
import { clip } from "../../../shared/locate/text.ts";
import type { Aftermath } from "../../../shared/protocol/input.ts";
import { ANY_CHANGE, nextChange } from "../changes.ts";
import { nextFrame } from "../drawing.ts";
import { closest, queryAll } from "../tree/composed.ts";
import { look } from "../tree/look.ts";
import { nameOf } from "../tree/names.ts";
import { flatText } from "../tree/text.ts";
import { isHidden } from "../tree/visibility.ts";
import { present } from "./present.ts";
import { markTurn, pageTurn } from "./timing.ts";

const LIVE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]";
const WATCH_MS = 6000;
/** Past this many changes, as many again are kept of those that may show an alert. */
const MAX_NOTED = 200;
const MAX_ALERT = 300;
const ROUTE_MS = 1000;
const STILL_MS = 40;
const MAX_RENDERS = 8;

function textOf(regions: Iterable<Element>): string | undefined {
  const shown = [...regions].filter((region) => region.isConnected && !isHidden(region));
  return clip([...new Set(shown.map(flatText))].filter(Boolean).join(" | "), MAX_ALERT) || undefined;
}

function regionsTouchedBy({ type, target, addedNodes, attributeName }: MutationRecord): Element[] {
  if (type === "attributes") {
    const mayShow = target instanceof Element && /^(hidden|class|style|role)$/.test(attributeName ?? "");
    return mayShow && target.matches(LIVE) ? [target] : [];
  }
  const added = [...addedNodes].filter((node) => node instanceof Element);
  const inner = added.flatMap((element) => (element.matches(LIVE) ? element : [...element.querySelectorAll(LIVE)]));
  const outer = closest(target, (at) => at.matches(LIVE));
  return outer ? [outer] : inner;
}

interface Seen {
  changes: MutationRecord[];
  complaint?: string;
  isLeaving: boolean;
  submission?: Event;
}

/** What the watch that is running has seen. Like the guard's, its listeners stay in place from one to the next. */
let seen: Seen | undefined;
let expiry: ReturnType<typeof setTimeout> | undefined;

/** Quicker than `regionsTouchedBy`, for a page that changes a great deal. */
function isNearRegion({ target, addedNodes }: MutationRecord): boolean {
  const hasRegion = (node: Node): unknown =>
    node instanceof Element && (node.matches(LIVE) || node.querySelector(LIVE));
  return (
    Boolean((target instanceof Element ? target : target.parentElement)?.closest(LIVE)) ||
    [...addedNodes].some(hasRegion)
  );
}

const observer = new MutationObserver((records) => {
  const changes = seen?.changes ?? [];
  for (const record of records) {
    if (changes.length >= 2 * MAX_NOTED) return;
    if (changes.length < MAX_NOTED || isNearRegion(record)) changes.push(record);
  }
});

function noteInvalid({ target }: Event): void {
  if (!seen || !(target instanceof Element && "validationMessage" in target)) return;
  seen.complaint ??= `${nameOf(target)}: ${target.validationMessage}`;
}

function noteSubmission(event: Event): void {
  if (seen) seen.submission = event;
}

function noteLeaving(event: BeforeUnloadEvent | NavigateEvent): void {
  if (seen) seen.isLeaving ||= !("destination" in event && event.destination.sameDocument);
}

function endWatch(): void {
  seen = undefined;
  observer.disconnect();
  removeEventListener("beforeunload", noteLeaving);
}

/** Replaces any earlier watch, and ends by itself. */
export function watchPage(): void {
  const own: Seen = { changes: [], isLeaving: false };
  seen = own;
  observer.takeRecords();
  observer.observe(document, ANY_CHANGE);
  addEventListener("invalid", noteInvalid, true);
  addEventListener("submit", noteSubmission, true);
  // Listening for an unload costs a message to the browser. Only a frame needs to, since it may have no `navigation`.
  if (window !== top) addEventListener("beforeunload", noteLeaving);
  else navigation.addEventListener("navigate", noteLeaving);
  clearTimeout(expiry);
  expiry = setTimeout(endWatch, WATCH_MS);

  const { changes } = own;
  const alert = (): string | undefined =>
    own.complaint ?? look(() => textOf(new Set(changes.flatMap(regionsTouchedBy))));
  present.watch = {
    changes,
    hasChanged: () => changes.some(({ type }) => type !== "attributes") || own.isLeaving,
    mayLeave: () => own.isLeaving || own.submission?.defaultPrevented === false,
    report: () => ({ alert: alert(), isFormInvalid: own.complaint !== undefined, isLeaving: own.isLeaving }),
  };
  markTurn();
}

/** A router changes the address first, and may draw the view much later. */
async function viewDrawn(signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + ROUTE_MS;
  while (present.watch?.hasChanged() === false && performance.now() < deadline) await nextChange(signal, STILL_MS);
  for (let renders = 0; renders < MAX_RENDERS && (await nextChange(signal, STILL_MS)); renders++) await nextFrame();
}

export async function aftermath(
  { newRoute, leavesHeld }: { newRoute: boolean; leavesHeld: boolean },
  signal: AbortSignal,
): Promise<Aftermath> {
  const handlersAreOver = present.guard?.isOver ?? true;
  present.guard?.claim(signal);
  await present.guard?.arrival;
  await pageTurn({ handlersAreOver, leavesHeld });
  if (newRoute) await viewDrawn(signal);
  return present.watch?.report() ?? { alert: look(() => textOf(queryAll("[role=alert]"))), isLeaving: false };
}
