// A file's rows in Postgres, inside the staging transaction: `pg_temp.file_row`.
import type { Key } from '../../rules/plan/plan.js';
import type { Expected } from '../../rules/rows/expected-values.js';
import type { Row } from '../../rules/table.js';
import type { Fault } from '../../vocabulary/faults.js';
import { copyField, copyInto } from '../bulk.js';
import type { Transaction } from '../database.js';
import { expectedFields } from './expected-patterns.js';
import { packRow } from './staged-rows.js';

/** A row that holds no other back. A hidden one still names its friend for an `exclusive` list. */
export type Aside = 'hidden' | 'left_out';

const NOTHING_EXPECTED = '\\N\t\\N';

/** SQL for each key that a row has in a slot, as a set. */
export function eachKey({ kind }: Key, slot: number): string {
  return kind === 'phone' ? `unnest(string_to_array(key_${slot}, ','))` : `key_${slot}`;
}

export class FileRows {
  total = 0;
  /** Some phone cell holds more than one number. */
  hasSeveralInCell = false;

  constructor(private readonly keyCount: number) {}

  /** Only phones can be several to a cell, and those are joined by commas, which no phone's key holds. */
  lineOf(row: Row, keysBySlot: (string[] | Fault)[], expected?: Expected, aside?: Aside): string {
    this.total++;
    let [line, isSeveral] = [`${row.number}\t`, false];
    for (let slot = 0; slot < this.keyCount; slot++) {
      const read = keysBySlot[slot];
      const keys = Array.isArray(read) ? read : [];
      isSeveral ||= keys.length > 1;
      line += `${copyField(keys.length > 1 ? keys.join() : keys[0])}\t`;
    }
    this.hasSeveralInCell ||= isSeveral;
    return `${line}${expected && !isSeveral ? expectedFields(expected) : NOTHING_EXPECTED}\t${aside ?? '\\N'}\t${copyField(packRow(row))}`;
  }

  /** A connection can do nothing else during a COPY, so lines that come from it go in a piece at a time. */
  async load(
    tx: Transaction,
    lines: AsyncIterable<string | Buffer>,
    { readsFromPostgres = false } = {},
  ): Promise<void> {
    const keys = Array.from({ length: this.keyCount }, (_, slot) => `key_${slot}`);
    const compared = [...keys, 'expected'].map((name) => `${name} text collate "C"`);
    await tx.run(
      `create temporary table file_row (number integer, ${compared}, given text, aside text, cells text) on commit drop`,
    );
    if (!readsFromPostgres) await copyInto(tx, 'pg_temp.file_row', lines);
    else for await (const piece of lines) await copyInto(tx, 'pg_temp.file_row', [String(piece)]);
    await tx.run(`analyze pg_temp.file_row (${keys})`);
  }
}
