// How the results of locating and reading are printed for a model: a line for each thing, then what was left out.
import type { Omitted } from "../protocol/page.ts";
import type { Ref, States } from "../verbs/target.ts";
import { formatPath, isUid } from "./path.ts";
import type { ConsoleEntry, Outline, OutlineNode, Reading, RequestEntry, SnapshotNode, Table } from "./results.ts";

type Listed<Item> = { $list: Item[] };
type Left = { omitted: Omitted & { frames?: string[] } };

const OPPOSITES: Record<string, string> = { checked: "unchecked", expanded: "collapsed" };
const STATE_NAMES: (keyof States)[] = [
  "disabled",
  "checked",
  "pressed",
  "expanded",
  "selected",
  "current",
  "focused",
  "required",
  "readonly",
  "invalid",
  "offscreen",
  "inert",
];

function words(...parts: (string | number | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

function showStates(states: States): string {
  const shown = STATE_NAMES.flatMap((name) => {
    const value = states[name];
    if (value === "mixed") return value;
    return value ? name : (value === false && OPPOSITES[name]) || [];
  });
  return shown.length > 0 ? `[${shown.join(" ")}]` : "";
}

function showValue(value: string | undefined): string {
  return value ? `= ${JSON.stringify(value)}` : "";
}

function showOmitted({ omitted }: Left, hints: Partial<Record<keyof Omitted, string>>): string {
  const { frames = [], ...counts } = omitted;
  const parts = Object.entries(counts).flatMap(([kind, count]) => {
    const hint = new Map(Object.entries(hints)).get(kind);
    return count > 0 ? words(count, kind, hint && `(${hint})`) : [];
  });
  if (frames.length > 0) parts.push(`frames from ${frames.join(", ")} (not yet allowed)`);
  return `omitted: ${parts.join(", ") || "nothing"}`;
}

export function showContext({ context }: Ref): string {
  return context ? `in ${JSON.stringify(context)}` : "";
}

export function showRef(ref: Ref): string {
  const named = !ref.text || ref.path.includes(JSON.stringify(ref.text).slice(0, 60));
  const uid = ref.path !== ref.uid && ref.uid;
  return words(
    ref.score.toFixed(2),
    ref.path,
    isUid(ref.path) && ref.role,
    !named && JSON.stringify(ref.text),
    uid,
    showStates(ref),
    showContext(ref),
  );
}

export function showRefs(result: Listed<Ref> & Left): string {
  const hints = {
    offscreen: "in_view: false",
    inert: "include_inert: true",
    nonInteractive: 'role: "text"',
    overLimit: "limit",
  };
  return lines(...result.$list.map(showRef), result.$list.length === 0 && "no matches", showOmitted(result, hints));
}

function showNames({ count = 0, names = [] }: OutlineNode): string {
  const listed = names.map((name) => (/,|^"/.test(name) ? JSON.stringify(name) : name));
  const unlisted = count > names.length && names.length > 0 ? ["…"] : [];
  return (
    (count > names.length ? ` ×${count}` : "") + (names.length > 0 ? `: ${[...listed, ...unlisted].join(", ")}` : "")
  );
}

export function showOutline({ title, url, nodes, omitted, partial }: Outline): string {
  const segs = nodes.map((node) => node.seg);
  const printed = nodes.map((node) => {
    // A segment that stands twice is no use as a target.
    const uid = segs.indexOf(node.seg) !== segs.lastIndexOf(node.seg) && node.uid;
    return " ".repeat(node.depth) + words(node.seg + showNames(node), uid, node.note && `(${node.note})`);
  });
  const hints = { inert: "behind the dialog", overLimit: "narrow with under" };
  const isWhole = omitted.inert + omitted.overLimit === 0;
  return lines(
    words(title, url),
    ...printed,
    !isWhole && showOmitted({ omitted: { ...omitted, frames: [] } }, hints),
    partial && `[${partial}]`,
  );
}

export function showSnapshot(result: Listed<SnapshotNode> & Left): string {
  const printed = result.$list.map(({ depth, role, text, uid, value, ...states }) => {
    const label = formatPath([{ role, name: text || undefined }]);
    return " ".repeat(depth) + words(label, uid, showValue(value), showStates({ ...states, offscreen: false }));
  });
  return lines(...printed, showOmitted(result, { overLimit: "narrow with under, role or in_view" }));
}

export function showDigest({ text, next_offset }: { text: string; next_offset: number | null }): string {
  return lines(text || "(no visible text)", next_offset !== null && `\n[more at offset: ${next_offset}]`);
}

export function showReading(reading: Reading): string {
  const { path, uid, text, value, href, options, partial } = reading;
  return lines(
    words(path, path !== uid && uid, value === "" ? '= ""' : showValue(value), href, showStates(reading)),
    !path.endsWith(JSON.stringify(text)) && text,
    options && `options: ${JSON.stringify(options)}`,
    partial && `[${partial}]`,
  );
}

export function showTable({ $list, columns, partial }: Table): string {
  const line = (cells: string[]): string => cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ");
  const rows = $list.map((row) => line(columns.map((column) => row[column] ?? "")));
  return lines(partial && `[${partial}]`, line(columns), ...rows, rows.length === 0 && "(no rows)");
}

function showLog(entries: string[], earlier: number): string {
  return lines(earlier > 0 && `(${earlier} earlier: raise limit)`, ...entries, entries.length === 0 && "(no entries)");
}

export function showConsole({ $list, earlier }: Listed<ConsoleEntry> & { earlier: number }): string {
  return showLog(
    $list.map(({ level, text, source }) => words(`${level}:`, text, source && `(${source})`)),
    earlier,
  );
}

export function showNetwork({ $list, earlier }: Listed<RequestEntry> & { earlier: number }): string {
  const printed = $list.map(({ method, url, type, status, error, ms }) =>
    words(
      status ?? (!error && ms === undefined && "pending"),
      error,
      method,
      url,
      type,
      ms !== undefined && `${ms} ms`,
    ),
  );
  return showLog(printed, earlier);
}
