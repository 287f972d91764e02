// A uid stands for a description that was once true of one element. It is checked against the page on every use,
// and where a twin could fit it too, it refuses.
import { formatPath, parsePath } from "../../../shared/locate/path.ts";
import { type Memory, state } from "../shared-state.ts";
import { closest } from "../tree/composed.ts";
import { perLook } from "../tree/look.ts";
import { isLabelled, isNamedFromBeside, rowNameOf } from "../tree/names.ts";
import { isRow } from "../tree/roles.ts";
import { isLoneRow } from "../tree/rows.ts";
import { flatText } from "../tree/text.ts";
import { PathMatcher } from "./by-path.ts";
import { areUnchanged, entryFields } from "./entry-fields.ts";
import { isStillIn, numberedEntryOf } from "./numbered.ts";
import { type Step, segmentOf, stepsTo } from "./segments.ts";

const UID_DIGITS = 7;
const MAX_STEPS = 16;
const MAX_MEMORIES = 50_000;

/** FNV-1a. */
function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x1000193);
  return (value >>> 0).toString(16).padStart(8, "0");
}

/** A jump to a place on the page is no change of route. */
function currentRoute(): string {
  const jumped = location.hash === "" || document.querySelector(":target") !== null;
  return jumped ? location.href.replace(/#.*/, "") : location.href;
}

const memories = perLook((): Map<string, Memory> => {
  const route = currentRoute();
  if (state.route !== route) {
    Object.assign(state, { route, salt: Math.random() });
    state.memories.clear();
  }
  return state.memories;
});

function describe(element: Element, counts: (step: Step) => boolean, own = segmentOf(element)): string {
  const named = stepsTo(element).filter((step) => (step.segment.name ?? step.segment.testId) && counts(step));
  return formatPath([...named.slice(-MAX_STEPS).map(({ segment }) => segment), own]);
}

const descriptionOf = perLook((element: Element): string => describe(element, () => true));

/** Whether an outer block counts as a row turns on its siblings, so only the innermost row is relied on. */
const kinshipOf = perLook((element: Element): string => {
  const row = stepsTo(element).findLast((step) => isRow(step.element))?.element;
  const counts = (step: Step): boolean => !!step.segment.testId || step.element === row || isLabelled(step.element);
  return describe(element, counts, isNamedFromBeside(element) ? { role: segmentOf(element).role } : undefined);
});

/** The text of an element's row, or of the smallest thing that says more than it does. */
export function textAround(element: Element): string {
  const own = flatText(element);
  return flatText(closest(element, isRow) ?? closest(element, (outer) => flatText(outer) !== own) ?? element);
}

const contextOf = perLook((element: Element): string => hash(`${element.getAttribute("href")} ${textAround(element)}`));

/** The last entry of a list may give way to another, with the same buttons. A count beside a button is no such change. */
function besideOf(element: Element): string {
  const line = closest(element, (at) => isRow(at) || isLoneRow(at));
  return line && !isRow(line) ? rowNameOf(line).replace(/(?<!\S)\d+(?!\S)/g, "") : "";
}

/** Hidden ones too, since a hidden twin may take the element's place. */
const kinOf = perLook((kinship: string): Element[] => new PathMatcher(parsePath(kinship)).all());

/** The more that could be mistaken for the element, the more must agree before another node is taken to be it. */
function recall(memory: Memory): Element | undefined {
  const kin = kinOf(memory.kinship);
  const twins = kin.filter((element) => descriptionOf(element) === memory.description);
  const [first] = twins;
  const original = memory.element.deref();
  memory.hadKin ||= kin.length > 1;
  memory.hadTwin ||= twins.length > 1;
  if (!first || (!memory.hadTwin && first === original)) return first;
  if (!memory.hadKin) return besideOf(first) === memory.beside ? first : undefined;

  const alike = twins.filter((twin) => contextOf(twin) === memory.context);
  memory.hadTwinInContext ||= alike.length > 1;
  // Outside a row, the text around may be a newcomer's by now.
  const isUnique = (twin: Element): boolean =>
    !kin.some((other) => other !== twin && contextOf(other) === memory.context);
  const mayBeRedrawn = (twin: Element): boolean =>
    !memory.hadTwinInContext &&
    (kin.length <= memory.kinCount || (closest(twin, isRow) !== undefined && isUnique(twin)));
  if (memory.hadTwinInContext && !areUnchanged(memory.fields)) return undefined;
  return alike.find((twin) => twin === original || mayBeRedrawn(twin));
}

export function knowsUid(uid: string): boolean {
  return memories().has(uid);
}

export function descriptionFor(uid: string): string | undefined {
  return memories().get(uid)?.description;
}

export function elementFor(uid: string): Element | undefined {
  const memory = memories().get(uid);
  const element = memory && recall(memory);
  return element && memory.numbered && !isStillIn(element, memory.numbered) ? undefined : element;
}

export function uidOf(element: Element): string {
  const known = memories();
  const last = state.lastUids.get(element);
  if (last && elementFor(last) === element) return last;

  const description = descriptionOf(element);
  const kinship = kinshipOf(element);
  const context = contextOf(element);
  const isAlike = (kin: Element): boolean => descriptionOf(kin) === description && contextOf(kin) === context;
  const memory: Memory = {
    description,
    kinship,
    context,
    beside: besideOf(element),
    fields: entryFields(element, kinOf(kinship).filter(isAlike)),
    numbered: numberedEntryOf(element),
    element: new WeakRef(element),
    kinCount: kinOf(kinship).length,
    hadKin: false,
    hadTwin: false,
    hadTwinInContext: false,
  };
  recall(memory);
  const content = `${state.salt} ${description} ${memory.hadTwin ? context : ""}`;
  let uid = `e${hash(content).slice(-UID_DIGITS)}`;
  if (known.has(uid) && elementFor(uid) !== element) {
    for (const stem = uid; known.has(uid);) {
      uid = stem + hash(`${Math.random()}`).slice(-String(known.size).length - 1);
    }
  }
  if (!known.has(uid)) known.set(uid, memory);
  if (known.size > MAX_MEMORIES) known.delete(known.keys().next().value ?? "");
  state.lastUids.set(element, uid);
  return uid;
}
