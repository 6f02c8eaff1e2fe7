// What becomes of an error log's rows when a person is forgotten.

import { cleanText } from '../../../rules/text.js';
import { type Language, message, say } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Columns } from './columns.js';
import type { Person } from './person.js';
import { findInRow, type Owner, ownerOf } from './row-hit.js';
import { GONE } from './scrub.js';

/** Judges the records of one log as friendmap stored it: the file's own cells, and then the log's. */
export class LogRows {
  /** The person's own row was taken for the file's header. */
  readonly isHeaderTheirs: boolean;
  private readonly width: number;
  /** Release 0.1.0 keeps a row's notes in its message, so that must not be replaced whole. */
  private readonly hasNotes: boolean;
  private readonly naming: RegExp;

  constructor(
    private readonly person: Person,
    private readonly columns: Columns,
    private readonly header: string[],
    private readonly language: Language,
  ) {
    this.width = header.lastIndexOf('import_row');
    this.hasNotes = header.at(-1) === 'import_notes';
    this.isHeaderTheirs = header.some((text) => person.isIn(text));
    this.naming = new RegExp(`#(?:${person.erasedIds.join('|') || '(?!)'})(?!\\d)`);
    columns.offer(header.slice(0, this.width));
  }

  get keptHeader(): string[] {
    return this.header.map((text, index) =>
      this.isHeaderTheirs && index < this.width ? `${GONE} ${index + 1}` : text,
    );
  }

  cellsOf(record: string[]): string[] {
    return record.slice(0, this.width);
  }

  numberOf(record: string[]): number {
    return Number(record[this.width]);
  }

  ownerOf(record: string[]): Owner {
    const hit = findInRow(this.person, this.cellsOf(record), this.columns);
    return hit ? ownerOf(this.person, hit) : 'other';
  }

  /** Someone else's row without the person, or the same record if it says nothing of them. */
  without(record: string[], theirRows: Set<number>): string[] {
    const found = findInRow(this.person, this.cellsOf(record), this.columns)?.found ?? [];
    const blanked = found.filter(({ trace }) => !trace.shared).map(({ index }) => index);
    const [reason, said = ''] = record.slice(this.width + 1);
    const quotesTheirRow =
      reason === 'conflicting_rows' && said.match(/\d+/g)?.some((number) => theirRows.has(Number(number)));
    const speaksOfThem =
      blanked.length > 0 ||
      this.isHeaderTheirs ||
      quotesTheirRow ||
      this.naming.test(said) ||
      this.person.isIn(said);
    if (!speaksOfThem) return record;

    const quoted = [
      ...blanked.map((index) => record[index] ?? ''),
      ...(this.isHeaderTheirs ? this.cellsOf(this.header) : []),
    ];
    const kept = record.map((text, index) => (blanked.includes(index) ? '' : text));
    kept[this.width + 2] = this.hasNotes
      ? say(message('forgotten'), this.language)
      : withoutQuotes(said, quoted);
    return kept.some((text, index) => text !== record[index]) ? kept : record;
  }
}

function withoutQuotes(said: string, cells: string[]): string {
  const texts = cells.map((cell) => cleanText(cell.replace(/^'/, ''))).filter((text) => text !== '');
  return texts.reduce((rest, text) => rest.replaceAll(text, GONE).replaceAll(clip(text), GONE), said);
}
