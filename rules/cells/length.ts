import { Fault } from '../../vocabulary/faults.js';
import type { CellReader } from './cell.js';

/** Refuses text past a column's length, which Postgres counts in code points. */
export function withinLength(read: CellReader, maxLength: number): CellReader {
  const tooLong = new Fault('too_long', { maxLength });
  return (cell) => {
    const value = read(cell);
    if (typeof value !== 'string' || value.length <= maxLength) return value;
    return value.length > 2 * maxLength || [...value].length > maxLength ? tooLong : value;
  };
}
