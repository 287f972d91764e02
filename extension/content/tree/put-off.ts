// Sections whose drawing `content-visibility: auto` puts off. To ask for a style or a box inside one has the browser
// work out all of it, which takes seconds on a long page.
import { childElementsOf, contains, parentOf, queryAll } from "./composed.ts";
import { perLook } from "./look.ts";
import { isDrawn, overlaps, styleOf, viewport } from "./visibility.ts";

/** Nothing in such a section is in view: it is out of the window, and clips all that is not in the top layer. */
export const isPutOff = perLook(
  (section: Element): boolean =>
    !childElementsOf(section).some(isDrawn) &&
    styleOf(section).contentVisibility === "auto" &&
    isDrawn(section) &&
    !overlaps(section.getBoundingClientRect(), viewport(), 1, 1) &&
    !queryAll(":modal,:popover-open").some((raised) => contains(section, raised)),
);

export const isInPutOff: (element: Element) => boolean = perLook((element: Element): boolean => {
  const parent = !isDrawn(element) && parentOf(element);
  if (!parent) return false;
  return isDrawn(parent) ? isPutOff(parent) : isInPutOff(parent);
});
