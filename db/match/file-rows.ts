// A file's rows in Postgres, inside the staging transaction.
import type { Row } from '../../rules/table.js';
import type { Fault } from '../../vocabulary/faults.js';
import { copyField, copyInto } from '../bulk.js';
import type { Transaction } from '../database.js';
import { packRow } from './staged-rows.js';

export interface FileRows {
  total: number;
  /** Some phone cell holds more than one number. */
  hasSeveralInCell: boolean;
}

/** Up to this many rows, picking their keys out of the friends is cheaper than grouping all friends. */
export const FEW_ROWS = 100_000;

/**
 * Fills `pg_temp.file_row`: `number`, `cells`, and `key_0`, `key_1`, … for each of the plan's keys.
 * Only phones can be several to a cell, and those are joined by commas, which no phone's key holds.
 */
export async function loadFileRows(
  tx: Transaction,
  batches: AsyncIterable<Row[]>,
  keyCount: number,
  keysOf: (row: Row) => (string[] | Fault)[],
): Promise<FileRows> {
  const columns = Array.from({ length: keyCount }, (_, slot) => `key_${slot} text collate "C"`);
  await tx.run(`create temporary table file_row (number integer, ${columns}, cells text) on commit drop`);
  let hasSeveralInCell = false;
  const total = await copyInto(tx, 'pg_temp.file_row', batches, (row) => {
    const read = keysOf(row);
    let line = `${row.number}\t`;
    for (let slot = 0; slot < keyCount; slot++) {
      const keys = read[slot];
      const isSeveral = Array.isArray(keys) && keys.length > 1;
      hasSeveralInCell ||= isSeveral;
      line += `${copyField(isSeveral ? keys.join() : Array.isArray(keys) ? keys[0] : undefined)}\t`;
    }
    return line + copyField(packRow(row));
  });
  return { total, hasSeveralInCell };
}
