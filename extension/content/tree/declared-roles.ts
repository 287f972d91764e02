// The role that an element's markup gives it. What layout suggests is added in roles.ts.
import { getRole } from "dom-accessibility-api";
import { canonicalRole, ROLES } from "../../../shared/locate/roles.ts";
import { perLook } from "./look.ts";

const HEADINGS = "h1,h2,h3,h4,h5,h6";
/** A long table often has a box on every row, and working out a role is slow. */
const UNTICKED = "input:not([type=checkbox]):not([type=radio])";

/** The tags that may have a role without a `role` attribute. */
const TAGS_BY_ROLE: Record<string, string> = {
  link: "a[href],area[href]",
  button: `button,${UNTICKED},summary`,
  textbox: `${UNTICKED},textarea,[contenteditable]`,
  searchbox: UNTICKED,
  spinbutton: UNTICKED,
  checkbox: "input[type=checkbox]",
  radio: "input[type=radio]",
  slider: UNTICKED,
  combobox: `${UNTICKED},select`,
  listbox: "select",
  option: "option",
  heading: HEADINGS,
  row: "tr",
  cell: "td",
  rowheader: "th",
  columnheader: "th",
  rowgroup: "thead,tbody,tfoot",
  table: "table",
  list: "ul,ol,menu",
  listitem: "li",
  dialog: "dialog",
  form: "form",
  main: "main",
  navigation: "nav",
  search: "search",
  region: "section",
  article: "article",
  complementary: "aside",
  banner: "header",
  contentinfo: "footer",
  group: "details,fieldset,optgroup",
  figure: "figure",
  img: "img",
  status: "output",
  progressbar: "progress",
  meter: "meter",
  separator: "hr",
  term: "dt",
  definition: "dd",
  math: "math",
  iframe: "iframe,frame",
};

export const ANY_HEADING = `${HEADINGS},[role=heading]`;
export const ANY_FIELD = `input:not([type=hidden]),select,textarea,[contenteditable],[role=combobox],[role=textbox]`;
export const ANY_CONTROL = `${ANY_FIELD},a[href],button,summary,[role=button],[role=link],[role=checkbox],[role=switch]`;

export function selectorFor(roles: readonly string[]): string {
  // The attribute may hold a list of roles, or a synonym.
  const declaring = (role: string): string => (/^(img|region)$/.test(role) ? "[role]" : `[role~=${role} i]`);
  const parts = roles.flatMap((role) => [
    roles.length > 1 ? "[role]" : declaring(role),
    ...(TAGS_BY_ROLE[role]?.split(",") ?? []),
  ]);
  return [...new Set(parts)].join(",");
}

/** Where the library has no answer, or one that ignores the element's context. */
function nativeRole(element: Element): string | undefined {
  if (element instanceof HTMLInputElement) {
    if (element.type === "hidden") return undefined;
    return element.type === "file" || element.type === "color" ? "button" : "textbox";
  }
  const tag = element.localName;
  if (tag === "a") return element.hasAttribute("href") ? "link" : undefined;
  if (tag === "iframe" || tag === "frame") return "iframe";
  return tag === "search" || tag === "meter" || tag === "button" ? tag : undefined;
}

function isEditor(element: Element): boolean {
  if (!(element instanceof HTMLElement) || !element.hasAttribute("contenteditable")) return false;
  return element.isContentEditable && !element.parentElement?.isContentEditable;
}

export const declaredRoleOf = perLook((element: Element): string | undefined => {
  if (element.hasAttribute("role")) {
    const role = element
      .getAttribute("role")
      ?.toLowerCase()
      .split(/\s+/)
      .map(canonicalRole)
      .find((word) => ROLES.has(word));
    if (role && role !== "text" && role !== "generic") return role;
    return isEditor(element) ? "textbox" : nativeRole(element);
  }
  if (isEditor(element)) return "textbox";
  // The commonest tags by far, for which the library has nothing to add.
  if (/^(div|span|a)$/.test(element.localName)) return nativeRole(element);
  const role = getRole(element) ?? nativeRole(element);
  if (role === "banner" || role === "contentinfo") {
    return element.parentElement?.closest("article,aside,main,nav,section,dialog") ? undefined : role;
  }
  if (role === "columnheader") {
    const scope = element.getAttribute("scope") ?? "";
    const headsRow = scope ? scope.startsWith("row") : element.parentElement?.querySelector("td");
    return headsRow && !element.closest("thead") ? "rowheader" : role;
  }
  return role && role !== "document" && ROLES.has(role) ? role : undefined;
});
