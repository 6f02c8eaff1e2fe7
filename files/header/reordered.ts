import { cellText, type Row } from '../../rules/table.js';
import { columnName } from '../../rules/text.js';
import { JobError } from '../../vocabulary/faults.js';
import type { Shape } from '../source.js';
import type { Candidate } from './find.js';

/**
 * Where a second export was pasted below the first with its columns elsewhere, its values would go to the wrong
 * targets. A row of data has a key in the key's column and no column's name, so that one cell clears it.
 */
export function refusingReorderedHeader(
  shape: Shape,
  { names, row: header }: Candidate,
  keyIndex: number,
): Shape {
  if (header.number === 0) return shape;
  const known = new Set(names.filter(Boolean));

  const isReordered = ({ cells }: Row): boolean => {
    const key = cells[keyIndex];
    if (typeof key !== 'string' || !known.has(columnName(key))) return false;
    const own = cells.map((cell) => columnName(cellText(cell)));
    return (
      own.includes(names[keyIndex] ?? '') && own.some((name, at) => known.has(name) && name !== names[at])
    );
  };
  return (given) => {
    const row = shape(given);
    if (!row || !isReordered(row)) return row;
    throw new JobError('malformed_file.reordered_header', { row: row.number, header: header.number });
  };
}
