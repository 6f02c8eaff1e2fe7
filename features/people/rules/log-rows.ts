// What becomes of an error log's rows when a person is forgotten.

import type { IdentityColumn } from '../../../rules/people/columns.js';
import type { SkippedRow } from '../../../rules/rows/skipped-row.js';
import { rowMessage } from '../../../rules/rows/skipped-row.js';
import type { Language } from '../../../words/index.js';
import { message, say } from '../../../words/index.js';
import type { Finder } from './finder.js';
import { GONE } from './headings.js';
import type { Owner } from './row-owner.js';
import { ownerOf, withoutKeys } from './row-owner.js';

/** Judges the rows of one log. */
export class LogRows {
  /** The person's own row was taken for the file's header. */
  readonly isHeaderTheirs: boolean;
  private readonly naming: RegExp;

  constructor(
    private readonly finder: Finder,
    readonly columns: IdentityColumn[],
    private readonly header: string[],
    private readonly language: Language,
  ) {
    this.isHeaderTheirs = withoutKeys(finder, header, columns) !== header;
    this.naming = new RegExp(`#${finder.person.friend ?? '(?!)'}(?!\\d)`);
  }

  get keptHeader(): string[] {
    return this.isHeaderTheirs ? this.header.map((_, index) => `${GONE} ${index + 1}`) : this.header;
  }

  mayHold({ cells }: SkippedRow): boolean {
    return this.finder.mayHold(cells.join());
  }

  ownerOf(row: SkippedRow): Owner {
    return this.mayHold(row) ? ownerOf(this.finder, { ...row, columns: this.columns }) : 'other';
  }

  /** Nothing can tell whose it is. */
  hasOnlyDamagedKeys({ cells }: SkippedRow): boolean {
    const { reader } = this.finder;
    return (
      this.columns.some(({ index, field, isKey }) => isKey && reader.isDamaged(field, cells[index])) &&
      this.columns.every(({ index, field }) => reader.read(field, cells[index]).length === 0)
    );
  }

  /** Someone else's row without the person, or the same row if it says nothing of them. */
  without(row: SkippedRow): SkippedRow {
    const { finder, language } = this;
    const cells = this.mayHold(row) ? withoutKeys(finder, row.cells, this.columns) : row.cells;
    const said = rowMessage(row, this.header, language);
    const removal = say(message('forgotten'), language);
    const speaksOfThem = this.isHeaderTheirs || this.naming.test(said) || finder.isIn(said);
    if (cells === row.cells && (!speaksOfThem || said === removal)) return row;
    // A note may hold the value of a workbook's cell.
    const notes = row.notes.split(' ').filter((note) => !finder.isIn(note));
    return { ...row, cells, message: removal, notes: notes.join(' ') };
  }
}
