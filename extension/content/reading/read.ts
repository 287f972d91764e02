// All that there is to say of one element.
import type { Reading } from "../../../shared/locate/results.ts";
import { FIELD_ROLES } from "../../../shared/locate/roles.ts";
import { clip } from "../../../shared/locate/text.ts";
import { withoutCredentials } from "../../../shared/locate/urls.ts";
import type { Found } from "../locate/found.ts";
import { nameOf } from "../tree/names.ts";
import { isRelay } from "../tree/relays.ts";
import { visibleText } from "../tree/text.ts";
import { drawnLines } from "./drawn-lines.ts";
import { fieldValue } from "./values.ts";

const MAX_TEXT = 1_000_000;

const CUT = `only the first ${MAX_TEXT} characters: page through the rest with api.digest({under})`;
const DRAWN =
  "no value: this field keeps its text elsewhere. These are only the lines in view, as drawn: scroll for more";
const UNDRAWN =
  "no value: this field keeps its text elsewhere, and is empty or paints it. api.screenshot() shows which";

export function read({ element, ref }: Found): Reading {
  const own = ref();
  const name = nameOf(element);
  const lines = isRelay(element) ? drawnLines(element) : undefined;
  const isField = FIELD_ROLES.has(own.role) && own.role !== "listbox";
  const whole = lines || (isField ? name : visibleText(element, MAX_TEXT) || name);
  const caveat = lines === "" ? UNDRAWN : lines && DRAWN;
  return {
    ...own,
    text: clip(whole, MAX_TEXT),
    name: own.text && !whole.replaceAll("\n", " ").startsWith(own.text.replace(/…$/, "")) ? own.text : undefined,
    value: fieldValue(element),
    href: element instanceof HTMLAnchorElement && element.href ? withoutCredentials(element.href) : undefined,
    options: element instanceof HTMLSelectElement ? [...element.options].map(({ label }) => label) : undefined,
    partial: whole.length > MAX_TEXT ? CUT : caveat,
  };
}
