// The shape of a document, with runs of one role folded. Only what can be printed is named.
import { formatPath } from "../../../shared/locate/path.ts";
import type { OutlineNode } from "../../../shared/locate/results.ts";
import { DIALOG_ROLES, FIELD_ROLES } from "../../../shared/locate/roles.ts";
import { clip, OUTLINE_LIMITS } from "../../../shared/locate/text.ts";
import type { Listing, ReaderRequests, Scope } from "../../../shared/protocol/reading.ts";
import { segmentOf } from "../locate/segments.ts";
import { uidOf } from "../locate/uids.ts";
import { contains, queryAll } from "../tree/composed.ts";
import { ANY_CONTROL, declaredRoleOf } from "../tree/declared-roles.ts";
import { isBareVeil, isInert, topModal } from "../tree/modal.ts";
import { nameOf, titleText } from "../tree/names.ts";
import { roleOf } from "../tree/roles.ts";
import { isHeading } from "../tree/sections.ts";
import { flatText, READABLE, visibleText } from "../tree/text.ts";
import { isHidden, isRendered } from "../tree/visibility.ts";
import { undeclaredComplaints } from "./complaints.ts";
import {
  allControlsOf,
  controlsOf,
  isCard,
  isHeaderRow,
  listOf,
  partsAmong,
  partsIn,
  weightOf,
} from "./outline-parts.ts";
import { isSurrounding, kindOf, noteFrame, nothingOmitted, rootOf, rootsOf } from "./parts.ts";
import { cellsOf } from "./table.ts";
import { looksUnready } from "./unready.ts";

const MAX_NAMES = 24;
const MAX_SAMPLED = 3 * MAX_NAMES;
const MAX_LINES = 150;

const UNREADY =
  "no controls: if it is still loading, use api.wait_for(target) or look again. api.digest() gives its text";

const MAX_NOTED = 4;
/** More headings or sections of one kind than this are folded like anything else. */
const MAX_UNFOLDED = 8;

function shortName(element: Element): string {
  const name = isHeading(element) ? titleText(element) : nameOf(element);
  return clip(name, kindOf(element) === "notice" ? OUTLINE_LIMITS.notice : OUTLINE_LIMITS.name);
}

function segOf(element: Element): string {
  const segment = segmentOf(element);
  return formatPath([{ ...segment, name: segment.name && shortName(element) }]);
}

function someOf(words: string[], count: number): string {
  return [...words.slice(0, count), ...(words.length > count ? ["…"] : [])].join(", ");
}

/** What rows hold, but for their own links. A control that is named after its row is given by its role alone. */
function segsIn(row: Element): string[] {
  const name = nameOf(row);
  return allControlsOf(row).flatMap((control) => {
    const role = roleOf(control) ?? "";
    if (!FIELD_ROLES.has(role)) return nameOf(control) === name ? [] : segOf(control);
    return nameOf(control).includes(name) ? role : segOf(control);
  });
}

/** Each role has its turn before any has a second, so that a row of buttons crowds out no field. */
function someOfEachRole(segs: string[]): string {
  const roles = [...Map.groupBy(segs, (seg) => /^\w*/.exec(seg)?.[0]).values()];
  const turns = roles.flatMap((ofRole) => ofRole.map((seg, turn) => ({ seg, turn })));
  const count = Math.max(MAX_NOTED, roles.length);
  const chosen = turns
    .toSorted((one, other) => one.turn - other.turn)
    .slice(0, count)
    .map(({ seg }) => seg);
  return someOf([...segs.filter((seg) => chosen.includes(seg)), ...segs.filter((seg) => !chosen.includes(seg))], count);
}

/** The controls that rows have in common, and then the fields that only some have. */
function rowNote(rows: Element[]): string | undefined {
  const held = [...rows.slice(0, -1).slice(0, MAX_SAMPLED), ...rows.slice(-1)].map(segsIn);
  const all = [...new Set(held.flat())];
  const isField = (seg: string): boolean => FIELD_ROLES.has(/^\w*/.exec(seg)?.[0] ?? "");
  const isShared = (seg: string): boolean =>
    (isField(seg) ? held : [held[0], held.at(-1)]).every((segs) => segs?.includes(seg));
  const shared = all.filter(isShared);
  const others = all.filter((seg) => isField(seg) && !isShared(seg));
  const notes = [
    shared.length > 0 && `with ${someOfEachRole(shared)}`,
    others.length > 0 && `some with ${someOfEachRole(others)}`,
  ];
  return notes.filter(Boolean).join("; ") || undefined;
}

function columnNote(table: Element): string | undefined {
  // A `<tr>` may give up its role, and only lay out the true rows inside it.
  const row = queryAll("tr,[role=row]", table).find((at) => declaredRoleOf(at) === "row");
  const titles =
    row && isHeaderRow(row) ? cellsOf(row).map((cell) => clip(visibleText(cell).split("\n")[0] ?? "", 24)) : [];
  return titles.some(Boolean) ? `columns: ${someOf(titles.filter(Boolean), 6)}` : undefined;
}

/** A number or a repeated name says little of a row, so the row's next words follow it. */
function rowNames(rows: Element[]): string[] {
  const byName = Map.groupBy(rows, nameOf);
  return rows.map((row) => {
    const name = nameOf(row);
    if (/\p{L}/u.test(name) && byName.get(name)?.length === 1) return shortName(row);
    const buttons = controlsOf(row).flatMap((control) => (roleOf(control) === "button" ? nameOf(control) : []));
    const tells = (line: string): boolean => READABLE.test(line) && line !== name && !buttons.includes(line);
    const next = visibleText(row, 200).split("\n").slice(1).find(tells);
    return next ? `${shortName(row)} [${clip(next, 24)}]` : shortName(row);
  });
}

class Outliner {
  readonly listing: Listing<OutlineNode> = { nodes: [], frames: [], omitted: nothingOmitted() };
  readonly named = new Set<Element>();
  readonly #scope: Scope;
  readonly #menusSeen = new Set<string>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** `levels` is how many more sections may be opened. */
  addOne(element: Element, depth: number, levels: number, opensRow = false): void {
    const { nodes, frames } = this.listing;
    const kind = kindOf(element);
    const frame = kind === "frame" ? noteFrame(frames, element, this.#scope.entry) : undefined;
    if (kind === "frame" && frame === undefined) return;
    const node: Listing<OutlineNode>["nodes"][number] = { depth, seg: segOf(element), uid: uidOf(element), frame };
    const start = nodes.push(node);
    this.named.add(element);
    if (kind === "row" && !opensRow) node.note = rowNote([element]);
    else if (kind === "section" && levels <= 0) node.note = "more inside";
    else if (kind === "section" || kind === "collection" || opensRow) {
      const isAside = isSurrounding(element) && uidOf(element) !== this.#scope.root;
      const parts = isAside ? flattened(element) : partsIn(element);
      if (kind === "collection") node.note = columnNote(element);
      this.addParts(parts, depth + 1, levels - Number(kind !== "collection"), nameOf(element));
      if (isAside) this.#dropIfNothingNew(start - 1);
    }
  }

  /** Pages repeat their menus at the foot. */
  #dropIfNothingNew(start: number): void {
    const lines = this.listing.nodes.slice(start);
    const menu = JSON.stringify(lines.map(({ seg, names, frame }) => [seg, names, frame]));
    if (lines.length === 1 || this.#menusSeen.has(menu)) this.listing.nodes.length = start;
    this.#menusSeen.add(menu);
  }

  #addRun(run: Element[], depth: number): void {
    const groups = Map.groupBy(run, (part) => (kindOf(part) === "row" && listOf(part)) || roleOf(part));
    for (const members of groups.values()) {
      const [first] = members;
      const count = members.reduce((sum, member) => sum + weightOf(member), 0);
      if (!first || this.listing.nodes.length >= MAX_LINES) this.listing.omitted.overLimit += count;
      else if (count === 1) this.addOne(first, depth, 0);
      else {
        const sample = members.slice(0, MAX_SAMPLED);
        const areRows = kindOf(first) === "row";
        const names = [...new Set(areRows ? rowNames(sample) : sample.map(shortName))]
          .filter(Boolean)
          .slice(0, MAX_NAMES);
        this.named.add(first);
        const note = areRows ? rowNote(members) : undefined;
        this.listing.nodes.push({ depth, seg: roleOf(first) ?? "clickable", count, names, note });
      }
    }
  }

  addParts(all: Element[], depth: number, levels: number, title?: string): void {
    const repeatsName = (part: Element, at: number): boolean => {
      const words = titleText(part);
      const next = all[at + 1];
      return (
        (at < 3 && words === title) ||
        (!!next && part.localName !== "h1" && kindOf(next) === "collection" && nameOf(next) === words)
      );
    };
    const titles = new Set(all.filter((part, at) => isHeading(part) && at < MAX_LINES && repeatsName(part, at)));
    for (const heading of titles) this.named.add(heading);
    const parts = all.filter((part) => !titles.has(part));
    const classOf = (part: Element): string => (kindOf(part) === "row" && isCard(part) ? "card" : (roleOf(part) ?? ""));
    const classes = Map.groupBy(parts, classOf);
    const standsAlone = (part: Element): boolean => {
      const kind = kindOf(part);
      if (kind === "frame" || part.localName === "h1" || DIALOG_ROLES.has(roleOf(part) ?? "")) return true;
      const kin = classes.get(classOf(part))?.length ?? 0;
      if (kind === "row") return classOf(part) === "card" && kin <= MAX_NOTED && levels > 0;
      return kind !== "control" && kin <= MAX_UNFOLDED && (kind !== "section" || levels > 0 || kin < 2);
    };
    const isOnly = parts.filter((part) => kindOf(part) === "section").length === 1;
    let run: Element[] = [];
    for (const part of parts) {
      if (this.listing.nodes.length >= MAX_LINES || !standsAlone(part)) run.push(part);
      else {
        this.#addRun(run, depth);
        run = [];
        // A section that is the only one in its parent takes no level, or nested wrappers would show nothing.

        this.addOne(part, depth, levels + Number(isOnly && levels > 0), kindOf(part) === "row");
      }
    }
    this.#addRun(run, depth);
  }
}

/** How a menu or a footer is divided inside matters little. */
function flattened(element: Element): Element[] {
  return partsIn(element).flatMap((part) => {
    const isHolder = kindOf(part) === "section" || /^(menu|menubar|list|toolbar)$/.test(roleOf(part) ?? "");
    return isHolder && kindOf(part) !== "control" && !DIALOG_ROLES.has(roleOf(part) ?? "") ? flattened(part) : part;
  });
}

function liveParts(element: Element, modal: Element | undefined): Element[] {
  return partsIn(element).flatMap((part) => {
    if (!isInert(part)) return part;
    return modal && contains(part, modal) ? liveParts(part, modal) : [];
  });
}

function outlinePage(outliner: Outliner, depth: number): void {
  const { nodes, omitted } = outliner.listing;
  const modal = topModal();
  const page = document.documentElement;
  if (modal && isBareVeil(modal)) {
    nodes.push({ depth: 0, seg: segOf(modal), uid: uidOf(modal), note: "a blank layer covers all of the following" });
    outliner.addParts(partsIn(page), 0, depth);
    return;
  }
  outliner.addParts(liveParts(page, modal), 0, depth);
  if (modal) omitted.inert = queryAll(ANY_CONTROL).filter((at) => isRendered(at) && isInert(at)).length;
  for (const complaint of undeclaredComplaints().reverse()) {
    const seg = formatPath([{ role: "text", name: clip(flatText(complaint), OUTLINE_LIMITS.notice) }]);
    nodes.unshift({ depth: 0, seg, uid: uidOf(complaint), note: "styled as an error" });
  }
  const title = queryAll("h1").find((heading) => !isHidden(heading) && !isInert(heading));
  if (title && !outliner.named.has(title)) {
    nodes.unshift({ depth: 0, seg: segOf(title), uid: uidOf(title) });
  }
}

export const outline: ReaderRequests["outline"] = ({ depth, ...scope }) => {
  const outliner = new Outliner(scope);
  const root = rootOf(scope);
  if (scope.root === undefined) {
    outlinePage(outliner, depth);
    return { ...outliner.listing, partial: looksUnready(outliner.named) ? UNREADY : undefined };
  }
  if (isHeading(root)) {
    outliner.addParts(partsAmong(rootsOf(scope).filter((at) => at instanceof Element)), 0, depth);
  } else outliner.addOne(root, 0, depth + 1, true);
  return outliner.listing;
};
