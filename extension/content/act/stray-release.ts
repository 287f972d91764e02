// Menus and lists often act on the release alone, wherever the press was. One that comes under the pointer during a
// click must not get that release. Anything else may, since a page ends its drags and selections by it.
import { closest, contains } from "../tree/composed.ts";
import { roleOf } from "../tree/roles.ts";
import { styleOf } from "../tree/visibility.ts";
import { hitAt } from "./surface.ts";

const MAY_ACT = /^(button|link|checkbox|radio|switch|tab|option|menuitem\w*|treeitem)$/;

export function isStrayRelease(release: MouseEvent, pressed: Element): boolean {
  if (release.composedPath().includes(pressed)) return false;
  const hit = hitAt({ x: release.clientX, y: release.clientY });
  if (!hit || contains(pressed, hit) || contains(hit, pressed)) return false;
  const control = closest(hit, (at) => MAY_ACT.test(roleOf(at) ?? ""));
  if (control ? contains(control, pressed) : styleOf(hit).cursor !== "pointer") return false;
  // The press may have had the page draw the same thing anew.
  return pressed.isConnected || !closest(hit, (at) => at.textContent === pressed.textContent);
}
