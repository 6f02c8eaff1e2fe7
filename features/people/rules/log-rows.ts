// What becomes of an error log's rows when a person is forgotten.

import { rowMessage, type SkippedRow } from '../../../rules/rows/skipped-row.js';
import { type Language, message, say } from '../../../words/index.js';
import type { Columns } from './columns.js';
import type { Person } from './person.js';
import { findInRow, type Owner, ownerOf } from './row-hit.js';
import { GONE } from './scrub.js';

/** Judges the rows of one log. */
export class LogRows {
  /** The person's own row was taken for the file's header. */
  readonly isHeaderTheirs: boolean;
  private readonly naming: RegExp;

  constructor(
    private readonly person: Person,
    private readonly columns: Columns,
    private readonly header: string[],
    private readonly language: Language,
  ) {
    this.isHeaderTheirs = header.some((text) => person.isIn(text));
    this.naming = new RegExp(`#(?:${person.erasedIds.join('|') || '(?!)'})(?!\\d)`);
    columns.offer(header);
  }

  get keptHeader(): string[] {
    return this.isHeaderTheirs ? this.header.map((_, index) => `${GONE} ${index + 1}`) : this.header;
  }

  ownerOf({ cells }: SkippedRow): Owner {
    const hit = findInRow(this.person, cells, this.columns);
    return hit ? ownerOf(this.person, hit) : 'other';
  }

  /** Someone else's row without the person, or the same row if it says nothing of them. */
  without(row: SkippedRow, theirRows: Set<number>): SkippedRow {
    const { person, language } = this;
    const found = findInRow(person, row.cells, this.columns)?.found ?? [];
    const blanked = found.filter(({ trace }) => !trace.shared).map(({ index }) => index);
    const said = rowMessage(row, this.header, language);
    const namesTheirRow =
      row.reason === 'conflicting_rows' &&
      said.match(/\d+/g)?.some((number) => theirRows.has(Number(number)));
    const speaksOfThem = this.isHeaderTheirs || namesTheirRow || this.naming.test(said) || person.isIn(said);
    const removal = say(message('forgotten'), language);
    if (blanked.length === 0 && (!speaksOfThem || said === removal)) return row;

    const cells = row.cells.map((text, index) => (blanked.includes(index) ? '' : text));
    // A note may hold the value of a workbook's cell.
    const notes = row.notes.split(' ').filter((note) => !person.isIn(note));
    return { ...row, cells, message: removal, notes: notes.join(' ') };
  }
}
