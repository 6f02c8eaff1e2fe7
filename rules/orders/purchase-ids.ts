// The id by which a mapping's `per` names a purchase.
import { Fault } from '../../vocabulary/faults.js';
import type { Locale } from '../plan/plan.js';
import { createKeyReader } from '../rows/keys.js';
import type { Cell, Row } from '../table.js';
import { columnName } from '../text.js';

const LONGEST_ID = 500;
const DECORATION = /^#?\s*(?:0+(?=.))?/;
const PLAIN_NUMBER = /^#?[1-9]\d{0,14}$/;
const MISSING_ID = new Fault('missing_id');

/** The fault of another cell than the mapping's own. */
export interface IdFault {
  fault: Fault;
  column: number;
}

export function createIdReader(indexes: number[], locale: Locale): (cells: Cell[]) => string | IdFault {
  // An id is read as a member number is, so one that a spreadsheet has rounded is refused.
  const readKey = createKeyReader({ kind: 'exact' }, locale);
  function readPart(cell: Cell | undefined): string | Fault {
    if (typeof cell === 'string' && PLAIN_NUMBER.test(cell)) return cell[0] === '#' ? cell.slice(1) : cell;
    const read = readKey(cell);
    if (read instanceof Fault) return read;
    return columnName(read[0] ?? '').replace(DECORATION, '') || MISSING_ID;
  }
  return (cells) => {
    let id = '';
    for (const column of indexes) {
      const part = readPart(cells[column]);
      if (part instanceof Fault) return { fault: part, column };
      // A part has no tab, as its white space is single spaces.
      id = id === '' ? part : `${id}\t${part}`;
      if (id.length > LONGEST_ID) return { fault: new Fault('too_long', { maxLength: LONGEST_ID }), column };
    }
    return id;
  };
}

/** The ids of a job's mappings. Each row is asked for several times in a row, and mappings often share their columns. */
export class PurchaseIds {
  private readonly readers: (ReturnType<typeof createIdReader> | undefined)[];
  /** For each mapping, the first that has the same columns. */
  private readonly firsts: number[];
  private last: { row?: Row; ids: (string | IdFault | undefined)[] } = { ids: [] };

  constructor(perIndexes: number[][], locale: Locale) {
    this.readers = perIndexes.map((indexes) =>
      indexes.length > 0 ? createIdReader(indexes, locale) : undefined,
    );
    this.firsts = perIndexes.map((indexes) =>
      perIndexes.findIndex((other) => String(other) === String(indexes)),
    );
  }

  of(row: Row): (string | IdFault | undefined)[] {
    if (row === this.last.row) return this.last.ids;
    const ids: typeof this.last.ids = [];
    for (const [position, read] of this.readers.entries())
      ids.push(ids[this.firsts[position] ?? position] ?? read?.(row.cells));
    this.last = { row, ids };
    return ids;
  }
}
