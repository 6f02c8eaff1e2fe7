// What each row of a friend import's file lists.
import type { Row } from '../../../rules/table.js';
import { isOnlyIds, type ListedId, textOf, userIdsIn } from '../../../rules/user-ids.js';

interface IdLayout {
  /** The file's first rows. */
  sample: Row[];
  /** 0 for none. */
  headerRow: number;
  column: number;
  /** The caller has said that there is no header. */
  isPasted: boolean;
}

/** The reader adds at least one entry for every row, so that none can vanish. */
export function createIdReader(layout: IdLayout): (row: Row, into: ListedId[]) => void {
  const { sample, headerRow, column, isPasted } = layout;
  // Then another column holds other ids, such as the referrer's, which are not to be added.
  const hasOtherIds = !isPasted && rowsWithSeveralIdCells(sample) > (headerRow > 0 ? 0 : 1);
  const headerWidth = sample.find(({ number }) => number === headerRow)?.cells.length ?? Infinity;

  return ({ number: row, cells, marks }, into) => {
    const own = textOf(cells[column]);
    // In a list, and in a row that a separator has shifted, the id may stand anywhere.
    const isTakenWhole = !hasOtherIds && (headerRow === 0 || cells.length > headerWidth);
    const texts = isTakenWhole && (column > 0 || cells.length > 1) ? cells.map(textOf) : undefined;
    const ids = texts ? [...new Set(texts.flatMap(userIdsIn))] : userIdsIn(own);
    const whole = texts?.join(' ').trim() ?? own;

    if (marks?.hidden) into.push({ row, position: 0, text: own || whole, flaw: 'hidden' });
    else if (ids.length === 0) into.push({ row, position: 0, text: own || whole, flaw: 'no_id' });
    else if (ids.length > 1 && !isOnlyIds(whole))
      into.push({ row, position: 0, text: whole, flaw: 'several_ids' });
    else for (const [position, text] of ids.entries()) into.push({ row, position, text });
  };
}

function rowsWithSeveralIdCells(rows: Row[]): number {
  return rows.filter(({ cells }) => cells.filter((cell) => userIdsIn(textOf(cell))[0]).length > 1).length;
}
