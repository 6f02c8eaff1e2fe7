import { originOf, usedIndexes } from '../../rules/plan/layout.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import { explain, type SkippedRow } from '../../rules/rows/skipped-row.js';
import { reasonOf, type Verdict } from '../../rules/rows/verdict.js';
import { type Cell, cellText, type Row } from '../../rules/table.js';
import { MALFORMED_MARK } from '../../vocabulary/log.js';
import { type Notes, NotesFormat, needsItsType, textMark } from './notes.js';
import { messageNote } from './reword.js';

const MOST_CELLS_MARKED = 20;

export type Skip = (row: Row, verdict: Verdict) => SkippedRow;

/** Gives the function that turns one job's rows into records which need only the header to be written as a log. */
export function createSkip(reader: RowReader): Skip {
  const { layout } = reader;
  const { header } = layout;
  const format = new NotesFormat(header);
  const used = usedIndexes(layout);

  function notesOn(row: Row, { problems, wentIn }: Verdict): Notes {
    const { cells, marks } = row;
    const written = [...(marks?.logged?.written ?? []), ...(wentIn?.written ?? [])];
    return {
      origin: originOf(row, layout),
      hidden: marks?.hidden,
      length: cells.length < header.length ? cells.length : undefined,
      habits: reader.habitsFor(row),
      merged: Object.entries(marks?.merged ?? {}).map(([column, firstRow]) => [Number(column), firstRow]),
      typed: used.flatMap((column): Notes['typed'] => {
        const cell = cells[column] ?? '';
        return needsItsType(cell) ? [[column, textMark(cell), cell]] : [];
      }),
      written: [...new Set(written)].map((column) => [column, textMark(cells[column])]),
      faulty: problems
        .slice(0, MOST_CELLS_MARKED)
        .map(({ column = -1 }) => column)
        .filter((column) => column >= 0),
    };
  }

  return (row, verdict) => {
    const said = { number: row.number, reason: reasonOf(verdict), message: explain(verdict) };
    if (said.reason === 'forgotten')
      return { ...said, cells: header.map(() => ''), notes: messageNote(said.message).trim() };
    const cells = header.map((_, index) => cellText(row.cells[index] ?? ''));
    // In any other row, surplus cells are the blanks after a separator that ends every row.
    if (reader.isMalformed(row)) cells[header.length - 1] = marked(row.cells.slice(header.length - 1));
    return { ...said, cells, notes: format.write(notesOn(row, verdict)) + messageNote(said.message) };
  };
}

/** A malformed row's last cell, with its surplus joined on, or with the bare mark if the row was cut off. */
function marked([last = '', ...surplus]: Cell[]): string {
  const texts = surplus.length > 0 ? surplus.map(cellText) : [''];
  const withMarks = texts.map((text) =>
    text.startsWith(MALFORMED_MARK) ? text : `${MALFORMED_MARK} ${text}`.trim(),
  );
  return [cellText(last), ...withMarks].join(' ');
}
