import { isNoValue } from '../../rules/cells/signs.js';
import { type Cell, cellText, type Row } from '../../rules/table.js';
import { ID_IN_ANY_CASE } from '../../rules/user-ids.js';
import { contactKind, hasContact } from './contacts.js';

/** A year often names a column. */
export const YEAR = /^(?:20|25)\d\d$/;
const CONTACT_NAME = /phone|\btel\b|mobile|mail|contact|\bu?id\b|user_?id|เบอร์|โทร|มือถือ|อีเมล|電話|メール/i;
const CONTACTS = ['phone', 'email', 'id'];
const LONGEST_VALUE = 40;
/** So many lines of a letterhead may look like the data below the header. */
const LETTERHEAD_ROWS = 3;

/** What the values in a table's columns look like, as its lower rows show. */
export class DataPattern {
  private readonly columns: { index: number; kind: string }[] = [];

  constructor(
    private readonly top: Row[],
    private readonly lower: Row[],
  ) {
    const width = Math.max(0, ...lower.map(({ cells }) => cells.length));
    for (let index = 0; index < width; index++) {
      const kinds = lower.flatMap(({ cells }) => kindOf(cells[index]) ?? []);
      for (const kind of new Set(kinds)) {
        const share = kinds.filter((other) => other === kind).length / lower.length;
        // Few customers may have given a phone, but a single row shows no other pattern.
        if (CONTACTS.includes(kind) ? share >= 0.2 : share >= 0.5 && top.length > 1)
          this.columns.push({ index, kind });
      }
    }
  }

  isRecord({ cells }: Row): boolean {
    return this.columns.some(({ index, kind }) => kindOf(cells[index]) === kind);
  }

  /** Whether a column of phones, emails or ids has such a name in this row. */
  namesContacts({ cells }: Row): boolean {
    return this.columns.some(({ index, kind }) => {
      const name = cellText(cells[index] ?? '');
      return CONTACTS.includes(kind) && name.length <= LONGEST_VALUE && CONTACT_NAME.test(name);
    });
  }

  /** The index of the first row of data among the top ones, if data can be told by its looks. */
  dataStart(): number | undefined {
    const records = this.top.flatMap((row, index) => (this.isRecord(row) ? [index] : []));
    const [first] = records;
    if (first === undefined) return undefined;
    const isHeading = (row: Row): boolean => this.isHeading(row);
    const isTableWide = ({ cells }: Row): boolean => cells.filter((cell) => cell !== '').length > 1;
    if (this.top.slice(0, first).some((row) => isTableWide(row) && isHeading(row))) return first;
    const start = records
      .slice(1, LETTERHEAD_ROWS + 1)
      .find((index, order) => this.top.slice((records[order] ?? 0) + 1, index).some(isHeading));
    return start ?? first;
  }

  /** Words stand where the data has its values, and no cell is one that the data has too. */
  private isHeading(row: Row): boolean {
    const isName = (cell: Cell = ''): boolean => {
      const text = cellText(cell).slice(0, LONGEST_VALUE);
      return /\p{L}/u.test(text) && !/\d{3}|@/.test(text) && !isNoValue(text);
    };
    if (hasContact(row) || !this.columns.every(({ index }) => isName(row.cells[index]))) return false;
    const records = this.lower.filter((other) => this.isRecord(other));
    const recurs = (cell: Cell, index: number): boolean =>
      cell !== '' && records.some(({ cells }) => cells[index] === cell);
    return this.namesContacts(row) || !row.cells.some(recurs);
  }
}

/** `phone`, `email` or `id`; else the shape of a value with digits, such as `M999` or `9999-99-99`. */
function kindOf(cell: Cell = ''): string | undefined {
  const text = cellText(cell);
  const kind = contactKind(cell) ?? (ID_IN_ANY_CASE.test(text) ? 'id' : undefined);
  if (kind || text.length > LONGEST_VALUE || YEAR.test(text)) return kind;
  return /(?:\p{Nd}\P{Nd}*){3}/u.test(text) ? text.replace(/\p{Nd}/gu, '9') : undefined;
}
