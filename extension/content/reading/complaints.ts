// Error messages with no role. Without them, a form that its server sent back would look like a fresh one.
import { closest, contains, queryAll } from "../tree/composed.ts";
import { isInert } from "../tree/modal.ts";
import { flatText, READABLE } from "../tree/text.ts";
import { isHidden } from "../tree/visibility.ts";

const MAYBE_BAD = ":is([class*=error i],[class*=danger],[class*=negative],[class*=invalid])";
const BAD = /(^|[\s_-])(error|danger|negative|invalid)/i;
const MESSAGE = /flash|alert|message|notice|notification|toast|feedback|errorlist|errornote/i;
const MAX_COMPLAINTS = 3;

function isComplaint(element: Element): boolean {
  const classes = element.getAttribute("class") ?? "";
  if (!BAD.test(classes) || !MESSAGE.test(classes) || isHidden(element) || isInert(element)) return false;
  const isDeclared = closest(element, (at) => at.matches("[role=alert],[role=status],pre,code")) !== undefined;
  return (
    !isDeclared && !element.querySelector("input,select,textarea,[role=alert]") && READABLE.test(flatText(element))
  );
}

export function undeclaredComplaints(): Element[] {
  const found: Element[] = [];
  for (const element of queryAll(MAYBE_BAD)) {
    if (!found.some((outer) => contains(outer, element)) && isComplaint(element)) found.push(element);
    if (found.length === MAX_COMPLAINTS) break;
  }
  return found;
}
