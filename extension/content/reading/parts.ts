// The page as its notable parts: what is left when wrappers and plain text are looked through.
import { COLLECTION_ROLES, ROW_ROLES, SECTION_ROLES } from "../../../shared/locate/roles.ts";
import { WidgeonError } from "../../../shared/protocol/errors.ts";
import type { ChildFrame, Entry, Omitted } from "../../../shared/protocol/page.ts";
import type { Scope } from "../../../shared/protocol/reading.ts";
import { childFrame } from "../locate/survey.ts";
import { elementFor } from "../locate/uids.ts";
import { declaredRoleOf } from "../tree/declared-roles.ts";
import { visibleFrames } from "../tree/frames.ts";
import { perLook } from "../tree/look.ts";
import { isNamedFromAbove, nameOf } from "../tree/names.ts";
import { isControl, roleOf } from "../tree/roles.ts";
import { isHeading, sectionUnder } from "../tree/sections.ts";
import { isHidden, isRendered } from "../tree/visibility.ts";

export type Kind = "control" | "heading" | "notice" | "frame" | "row" | "collection" | "section";

export const kindOf = perLook((element: Element): Kind | undefined => {
  const role = roleOf(element) ?? "";
  if (ROW_ROLES.has(role)) return "row";
  if (role === "heading") return role;
  if (role === "iframe") return "frame";
  if (role === "alert" || role === "status") return "notice";
  if (isControl(element) && role !== "listbox") return "control";
  if (COLLECTION_ROLES.has(role)) return role !== "list" || nameOf(element) ? "collection" : undefined;
  if (!SECTION_ROLES.has(role)) return undefined;
  const isBox = /^(region|group|article|form)$/.test(role) && !isSurrounding(element);
  // A form that is named by the heading before it would only say that heading again.
  const isMereBox = element.localName === "details" || (isBox && (!nameOf(element) || isNamedFromAbove(element)));
  return isMereBox ? undefined : "section";
});

/** Laid out; or a box that is ticked, for which only its label is. */
export function isPresent(element: Element): boolean {
  return isRendered(element) || (element.localName === "input" && !isHidden(element));
}

/** The menus and margins around a page's own content. */
export function isSurrounding(element: Element): boolean {
  return (
    element.matches("body > footer") ||
    /^(navigation|complementary|contentinfo|banner)$/.test(declaredRoleOf(element) ?? "")
  );
}

export function rootOf({ root }: Scope): Element {
  const element = root === undefined ? document.documentElement : elementFor(root);
  if (element) return element;
  throw new WidgeonError("Stale", "stale", "The element under which to read changed just then. Try again.");
}

/** Under a heading is what follows it. */
export function rootsOf(scope: Scope): Node[] {
  const root = rootOf(scope);
  return isHeading(root) ? sectionUnder(root) : [root];
}

export function nothingOmitted(): Omitted {
  return { offscreen: 0, inert: 0, nonInteractive: 0, overLimit: 0 };
}

/** Adds a frame to those that the worker is to read, and gives its number; undefined if it shows nothing. */
export function noteFrame(frames: ChildFrame[], element: Element, entry: Entry | undefined): number | undefined {
  const frame = visibleFrames().find((visible) => visible === element);
  return frame && frames.push(childFrame(frame, entry)) - 1;
}
