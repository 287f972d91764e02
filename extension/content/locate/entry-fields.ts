// The fields that tell one entry of a list from its twins. A framework may keep an entry's nodes and put another
// entry's values in them, so a value that the page changes makes a different entry. An edit does not.
import { ancestorsOf, contains, queryAll } from "../tree/composed.ts";
import { perLook } from "../tree/look.ts";
import { boxOf, isSameLine } from "../tree/visibility.ts";

const FIELDS = "input:not([type=hidden]),select,textarea";
/** For an element with no twins yet, an entry is taken to have fewer elements than this. */
const MAX_LONE_ENTRY = 40;

export interface HeldField {
  field: WeakRef<Element>;
  given: string;
}

/** `given` is what the page last put in a field, and `now` what edits have made of that. */
const histories = new WeakMap<Element, { given: string; now: string; isEdited: boolean }>();

function valueIn(field: Element): string {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return String(field.checked);
  return "value" in field ? String(field.value) : "";
}

/** A page may answer an edit by changing its case, spacing or punctuation. */
function gist(value: string): string {
  return value.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function watchEdits(field: Element): void {
  for (const type of ["focus", "beforeinput"]) field.addEventListener(type, () => givenTo(field));
  field.addEventListener("input", () => {
    const history = histories.get(field);
    if (history) Object.assign(history, { now: valueIn(field), isEdited: true });
  });
}

function givenTo(field: Element): string {
  const history = histories.get(field);
  const now = valueIn(field);
  if (!history) watchEdits(field);
  else if (history.now === now || (history.isEdited && gist(history.now) === gist(now))) return history.given;
  histories.set(field, { given: now, now, isEdited: false });
  return now;
}

const fieldsIn = perLook((part: Element): Element[] => (part.matches(FIELDS) ? [part] : queryAll(FIELDS, part)));

/** What the page last put in each field of a part. */
export function givenIn(part: Element): string[] {
  return fieldsIn(part).map(givenTo);
}

function fieldsNear(element: Element): Element[] {
  let fields = fieldsIn(element);
  for (const outer of ancestorsOf(element)) {
    const isLarge = outer.getElementsByTagName("*").item(MAX_LONE_ENTRY) !== null;
    if (isLarge || fields.some((field) => field !== element)) break;
    fields = fieldsIn(outer);
  }
  return fields;
}

/** An entry is all that is around an element and around neither of its neighbours. */
function fieldsAround(element: Element, twins: Element[]): Element[] {
  const at = twins.indexOf(element);
  const neighbours = [twins[at - 1] ?? [], twins[at + 1] ?? []].flat();
  const outers = ancestorsOf(element);
  const depth = outers.findIndex((outer) => neighbours.some((twin) => contains(outer, twin)));
  const list = outers[depth];
  if (!list) return fieldsNear(element);
  const own = fieldsIn(outers[depth - 1] ?? element);
  if (own.some((field) => field !== element)) return own;
  // A grid has no element for each entry, only a line.
  return fieldsIn(list).filter((field) => isSameLine(boxOf(field), boxOf(element)));
}

/** `twins` are the elements that no text tells from this one, itself among them, in the order that they are drawn. */
export function entryFields(element: Element, twins: Element[]): HeldField[] {
  return fieldsAround(element, twins).map((field) => ({ field: new WeakRef(field), given: givenTo(field) }));
}

export function areUnchanged(fields: HeldField[]): boolean {
  return fields.every(({ field, given }) => {
    const element = field.deref();
    return element?.isConnected && givenTo(element) === given;
  });
}
