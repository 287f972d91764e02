// The rows of a table, grid or list, declared or not, as objects.
import type { Table } from "../../../shared/locate/results.ts";
import { CELL_ROLES } from "../../../shared/locate/roles.ts";
import { normalize } from "../../../shared/locate/text.ts";
import { argumentError } from "../../../shared/protocol/errors.ts";
import { labelOf } from "../locate/segments.ts";
import { childElementsOf, closest, parentOf, queryAll } from "../tree/composed.ts";
import { ANY_FIELD, declaredRoleOf } from "../tree/declared-roles.ts";
import { iconValueOf } from "../tree/icons.ts";
import { nameOf } from "../tree/names.ts";
import { isRow } from "../tree/roles.ts";
import { coreOf } from "../tree/rows.ts";
import { isHeading, sectionUnder } from "../tree/sections.ts";
import { statesOf } from "../tree/states.ts";
import { isBlock, leadOf, shownChildrenOf, visibleText } from "../tree/text.ts";
import { declaredRowCount, drawsOnlySome } from "../tree/virtual.ts";
import { boxOf, isHidden, isRendered, styleOf } from "../tree/visibility.ts";
import { fieldValue } from "./values.ts";

const MAX_SPAN = 1000;

function outermost(scope: Element, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of childElementsOf(scope)) {
    if (!isRendered(child)) continue;
    if (test(child)) found.push(child);
    else outermost(child, test, found);
  }
  return found;
}

export function cellsOf(row: Element): Element[] {
  const declared =
    declaredRoleOf(row) === "row" ? outermost(row, (at) => CELL_ROLES.has(declaredRoleOf(at) ?? "")) : [];
  if (declared.length > 0) return declared;
  const parts = shownChildrenOf(coreOf(row));
  const hasOwnText = parts.some((part) => part instanceof Text && part.data.trim());
  return hasOwnText ? [row] : parts.filter((part) => part instanceof Element);
}

function fieldText(field: Element): string {
  const { checked } = statesOf(field);
  return checked === undefined ? (fieldValue(field) ?? "") : `[${checked ? "x" : " "}]`;
}

function textOf(cell: Element): string {
  const native = "input,select,textarea,[aria-checked]";
  const fields = cell.matches(ANY_FIELD) ? [cell] : cell.firstElementChild ? queryAll(native, cell) : [];
  const shown = fields.filter((field) => field.matches(native) && !isHidden(field));
  // A cell may state the tick that it draws, with no field to say it.
  const values = (shown.length === 0 && cell.ariaChecked ? [cell] : shown).map(fieldText);
  const text = normalize([visibleText(cell), ...values].join(" "));
  const pictures = text ? [] : queryAll("[alt],[aria-label],[title]", cell).filter(isRendered);
  return text || [...new Set(pictures.map(nameOf))].filter(Boolean).join(", ") || iconValueOf(cell);
}

function spanOf(cell: Element, name: string): number {
  const span = Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? 1);
  return Math.min(Math.max(span || 1, 1), MAX_SPAN);
}

/** A role-less row often stacks its name and its details in one block. They are columns if every row does the same. */
function columnsIn(rows: Element[]): Element[][] {
  const whole = rows.map(cellsOf);
  if (rows.some((row) => declaredRoleOf(row) === "row")) return whole;
  const unstack = (cell: Element): Element[] => {
    const parts = cellsOf(cell).filter(leadOf);
    return parts.length > 1 && parts.every(isBlock) ? parts : [cell];
  };
  const split = whole.map((cells) => cells.flatMap(unstack));
  return split.every((cells) => cells.length === split[0]?.length) ? split : whole;
}

/** A cell that spans stands in every place that it covers. */
function gridOf(rows: Element[]): Element[][] {
  const grid = rows.map((): Element[] => []);
  for (const [at, cells] of columnsIn(rows).entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[at]?.[column]) column++;
      const width = spanOf(cell, "colspan");
      for (const line of grid.slice(at, at + spanOf(cell, "rowspan"))) {
        for (let step = 0; step < width; step++) line[column + step] = cell;
      }
      column += width;
    }
  }
  return grid;
}

function isHeader(row: Element): boolean {
  const roles = cellsOf(row)
    .filter((cell) => textOf(cell))
    .map(declaredRoleOf);
  return (
    row.parentElement?.localName === "thead" || (roles.length > 0 && roles.every((role) => role === "columnheader"))
  );
}

/** A first row that the page did not declare a header is one if it alone is all in bold or in capitals. */
function looksLikeHeader([first, second]: Element[]): boolean {
  const isStressed = (row: Element): boolean => {
    const styles = cellsOf(row)
      .flatMap((cell) => leadOf(cell)?.parentElement ?? [])
      .map(styleOf);
    const stands = ({ fontWeight, textTransform }: CSSStyleDeclaration): boolean =>
      Number(fontWeight) >= 600 || textTransform === "uppercase";
    return styles.length > 1 && styles.every(stands);
  };
  return !!first && !!second && isStressed(first) && !isStressed(second);
}

function columnsOf(headers: Element[][], width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, column) => {
    const titles = [...new Set(headers.flatMap((line) => line[column] ?? []))].map((cell) =>
      normalize(visibleText(cell)),
    );
    const title = titles.filter(Boolean).join(" ") || `column_${column + 1}`;
    const unique = taken.has(title) ? `${title}_${column + 1}` : title;
    taken.add(unique);
    return unique;
  });
}

/** Lists are also made of links, options and articles. */
function isEntry(element: Element): boolean {
  const role = declaredRoleOf(element) ?? "";
  return /^(option|treeitem|article)$/.test(role) || (role === "link" && visibleText(element).includes("\n"));
}

function shownRowsIn(scope: Element, test = isRow): Element[] {
  return outermost(scope, test).filter((row) => !isHidden(row));
}

/** To keep its titles in view, a grid may put them in a table of their own, just before the one that scrolls. */
function headersApart(table: Element): Element[] {
  const tables = queryAll("table");
  const before = tables[tables.indexOf(table) - 1];
  const rows = before && Math.abs(boxOf(before).left - boxOf(table).left) < 2 ? shownRowsIn(before) : [];
  return rows.every(isHeader) ? rows : [];
}

/** Given one row, it takes the row's siblings too: a list that the page never declared has no other handle. */
function scopeOf(target: Element): Element {
  const parent = (isRow(target) || isEntry(target)) && parentOf(target);
  const isDeclared = isRow(target) && declaredRoleOf(target);
  const holdsSiblings = (outer: Element): boolean => isList(outer) || (!isDeclared && coreOf(outer) !== coreOf(target));
  return (parent && closest(parent, holdsSiblings)) || target;
}

function isList(element: Element): boolean {
  return /^(table|grid|treegrid|list)$/.test(declaredRoleOf(element) ?? "");
}

function rowsOf(target: Element): Element[] {
  if (isHeading(target)) {
    const parts = sectionUnder(target).filter((part) => part instanceof Element);
    const [first] = parts.flatMap((part) => (isRow(part) ? part : shownRowsIn(part)));
    if (first) return rowsOf(first);
  }
  const scope = scopeOf(target);
  const inner = isList(scope) ? [] : shownRowsIn(scope, (at) => at.localName === "table");
  const tables = inner.filter((table) => inner.length === 1 || !shownRowsIn(table).every(isHeader));
  if (tables.length > 1) throw argumentError(`${labelOf(target)} holds ${tables.length} tables. Name one of them.`);
  const table = tables[0] ?? scope;
  const declared = isEntry(target) && scope !== target ? [] : shownRowsIn(table);
  const rows = declared.length > 0 ? declared : shownRowsIn(table, isEntry);
  if (table.localName === "table" && rows[0] && !isHeader(rows[0])) return [...headersApart(table), ...rows];
  if (rows.length > 0 || isList(scope)) return rows;
  throw argumentError(`${labelOf(target)} has no rows. Name a table, a list, or one of the rows; or use api.digest().`);
}

function whyPartial(rows: Element[], offset: number, count: number, total: number): string | undefined {
  // Titles, totals and pinned rows may each be in a group apart from the one that scrolls.
  const groups = new Set(rows.map((row) => parentOf(row) ?? row));
  const virtual = [...groups].map((group) => closest(group, drawsOnlySome)).find(Boolean);
  const claimed = virtual && closest(virtual, declaredRowCount);
  const size = claimed && declaredRowCount(claimed);
  const reasons = [
    count < total && `only rows ${offset + 1} to ${offset + count} of ${total}: use offset and limit`,
    virtual &&
      `only the ${total} rows that are drawn now${size && size > 0 ? `, of ${size}` : ""}: scroll or page for more`,
  ];
  return reasons.filter(Boolean).join("; ") || undefined;
}

export function tableOf(target: Element, offset: number, limit: number): Table {
  const rows = rowsOf(target);
  const firstData = rows.findIndex((row, at) => !isHeader(row) && !(at === 0 && looksLikeHeader(rows)));
  const headerCount = firstData < 0 ? rows.length : firstData;
  const grid = gridOf(rows.slice(0, headerCount + offset + limit));
  const body = grid.slice(headerCount + offset).map((line) => Array.from(line, (cell) => (cell ? textOf(cell) : "")));
  const width = grid.reduce((most, line) => Math.max(most, line.length), 0);
  const columns = columnsOf(grid.slice(0, headerCount), width)
    .map((title, index) => ({ title, index }))
    .filter(({ title, index }) => title !== `column_${index + 1}` || body.some((line) => line[index]));
  return {
    $list: body.map((line) => Object.fromEntries(columns.map(({ title, index }) => [title, line[index] ?? ""]))),
    columns: columns.map(({ title }) => title),
    partial: whyPartial(rows, offset, body.length, rows.length - headerCount),
  };
}
