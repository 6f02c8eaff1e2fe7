import { type Cell, cellText, type Row } from '../../rules/table.js';
import { isBlank } from '../../rules/text.js';
import { hasContact } from './contacts.js';
import { isMergedFrom } from './header.js';
import { DataPattern, YEAR } from './pattern.js';

/** A number, date or phone (digits and no letter), an email address, or an id with a long run of hex digits. */
const VALUE = /^(?=.*\p{Nd})\P{L}+$|\S@\S|[0-9a-f]{16}/iu;
const TITLE = /report|\blist\b|printed|export|รายงาน|รายชื่อ|ประจำ/i;
const JUDGED_LENGTH = 100;

/** The likeliest header among a file's top rows, when no column's name is known. None if it begins with data. */
export function guessHeader(top: Row[]): Row | undefined {
  const lower = top.slice(top.length >> 1);
  const dataWidth = lower.map(widthOf).sort((a, b) => a - b)[(lower.length - 1) >> 1] ?? 0;
  const pattern = new DataPattern(top, lower);
  const dataStart = pattern.dataStart();
  const above = top.slice(0, dataStart ?? firstFullRow(top, dataWidth) + 1);
  const rows = above.filter((row) => !hasContact(row) && !pattern.isRecord(row));
  const wideEnough = Math.min(Math.max(dataWidth, 2), Math.max(...rows.map(widthOf)));

  // What speaks for a row, the weightiest first. Of equals the first wins, since a row of units comes later.
  const merits = (row: Row): number[] => {
    const next = above[above.indexOf(row) + 1];
    const width = widthOf(row);
    const namesContacts = pattern.namesContacts(row);
    return [
      width >= wideEnough || (namesContacts && width > Math.max(1, dataWidth / 2)),
      !(next && isMergedFrom(row.number, next)),
      namesContacts,
      !row.marks?.hidden,
      !(next && isParted(row, next)),
      !row.cells.some((cell) => TITLE.test(judged(cell))),
      !row.cells.some(isValue),
      width,
    ].map(Number);
  };
  const [best] = rows
    .map((row) => ({ row, merits: merits(row) }))
    .sort((a, b) => compare(b.merits, a.merits));
  const isOnlyTitle = best && widthOf(best.row) === 1 && dataWidth > 1 && !pattern.namesContacts(best.row);
  return isOnlyTitle && dataStart !== undefined ? undefined : best?.row;
}

/** Where data looks like any other text, the header is the first row that is as wide and is no title. */
function firstFullRow(top: Row[], dataWidth: number): number {
  const full = Math.max(dataWidth, Math.min(2, Math.max(...top.map(widthOf))));
  const isFull = (row: Row): boolean => widthOf(row) >= full && !hasContact(row);
  return top.findIndex((row, index) => {
    const next = top[index + 1];
    if (!isFull(row) || !next) return isFull(row);
    const isTitle = (isParted(row, next) && widthOf(row) <= 2) || row.cells.some(isValue);
    return !(isFull(next) && !next.cells.some(isValue) && (isTitle || isMergedFrom(row.number, next)));
  });
}

function isParted(row: Row, next: Row): boolean {
  return next.number > row.number + 1;
}

function compare(a: number[], b: number[]): number {
  return a.map((merit, index) => merit - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function widthOf({ cells }: Row): number {
  const filled = cells.filter((cell) => cell !== '' && !isBlank(judged(cell))).map(cellText);
  // "Printed by:" and the cell beside it are a detail of the report, not columns.
  const details = filled.slice(0, -1).filter((text) => text.endsWith(':'));
  const isDetails = details.length > 0 && !filled.at(-1)?.endsWith(':');
  return isDetails ? Math.max(0, filled.length - 2 * details.length) : filled.length;
}

function judged(cell: Cell): string {
  return cellText(cell).slice(0, JUDGED_LENGTH);
}

function isValue(cell: Cell): boolean {
  const text = judged(cell);
  return VALUE.test(text) && !YEAR.test(text);
}
