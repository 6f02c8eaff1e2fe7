import Big from 'big.js';
import type { Fault } from '../../vocabulary/faults.js';
import type { Reading } from '../cells/cell.js';
import { amountAdded } from '../changes/memory.js';
import { applyTo, isEmpty, type Stored } from '../changes/stored-values.js';
import { differences, Purchases, replacements } from '../orders/purchases.js';
import type { LeftOut } from '../orders/where.js';
import { counts, countsById, type Mapping } from '../plan/plan.js';
import type { Tally } from '../stats.js';
import type { Row } from '../table.js';
import { combinerFor, type Duplicates, type Given } from './combiners.js';
import { FriendRows } from './friend-rows.js';
import type { RowReader } from './row-reader.js';
/** A friend's rows in a job that counts purchases by their ids, or whose `where` can take a total back. */
export class FriendOrders extends FriendRows {
  /** By position, for the mappings with `per`. */
  private readonly purchases: (Purchases | undefined)[];
  private hasCancelledRow = false;

  constructor(reader: RowReader, duplicates: Duplicates) {
    super(reader, duplicates);
    this.purchases = this.mappings.map((mapping) => (countsById(mapping) ? new Purchases() : undefined));
    this.combiners = this.mappings.map(
      (mapping, at) => this.purchases[at] ?? combinerFor(mapping, duplicates),
    );
  }

  override add(row: Row, readings: Reading[]): void {
    const ids = this.reader.readIds(row);
    const values = this.withoutFaults(row.number, readings);
    this.rowCount++;
    this.combiners?.forEach((combiner, position) => {
      const [id, value] = [ids[position], values[position] as Given['value'] | undefined];
      if (typeof id === 'string') this.purchases[position]?.keep(id);
      if (value !== undefined) combiner.add({ row: row.number, value }, id as string);
    });
  }

  override leaveOut(row: Row, why: LeftOut): void {
    super.leaveOut(row, why);
    if (why !== 'status') return;
    this.hasCancelledRow = true;
    this.firstRow = Math.min(this.firstRow || row.number, row.number);
    this.reader.readIds(row).forEach((id, position) => {
      if (typeof id === 'string') this.purchases[position]?.leaveOut(id, row.number);
    });
  }

  override close(): boolean {
    super.close();
    this.mappings.forEach((mapping, position) => {
      if (!replacesTotal(mapping) || this.withheld?.has(position)) return;
      if (this.rowCount === 0) this.asked[position] = this.hasCancelledRow ? new Big(0) : undefined;
    });
    return (
      this.objection === undefined && (this.rowCount > 0 || this.asked.some((value) => value !== undefined))
    );
  }

  override leavePurchases(position: number, ids: string[]): void {
    for (const id of ids) this.purchases[position]?.amounts().delete(id);
  }

  override wantedMemory(position: number): Iterable<string> | 'all' | undefined {
    const [mapping, purchases] = [this.mappings[position], this.purchases[position]];
    if (!purchases || this.asked[position] === undefined) return undefined;
    return mapping?.mode === 'add' ? purchases.amounts().keys() : 'all';
  }

  /** By the mapping with the fewest columns in its `per`, so that orders are counted rather than their items. */
  countPurchases(tally: Tally): void {
    const sizes = this.mappings.map(({ per }) => per?.length || Number.POSITIVE_INFINITY);
    const position = sizes.indexOf(Math.min(...sizes));
    if (this.asked[position] === undefined || this.misfits?.has(position)) return;
    this.purchases[position]?.countInto(tally, this.recalled(position));
  }

  protected override valueFor(
    mapping: Mapping,
    position: number,
    stored: Stored,
  ): Stored | undefined | Fault {
    const [asked, purchases] = [this.asked[position], this.purchases[position]];
    if (asked === undefined) return undefined;
    if (purchases && mapping.mode === 'add') {
      const entries = differences(purchases.amounts(), this.recalled(position));
      if (entries.length === 0) return undefined;
      return this.remembering(position, entries, applyTo(mapping, stored, amountAdded(entries)));
    }
    // Cancelled orders give no total to a friend who has none.
    const to = this.rowCount === 0 && isEmpty(mapping, stored) ? undefined : applyTo(mapping, stored, asked);
    const entries = purchases ? replacements(purchases.amounts(), this.recalled(position)) : [];
    const differs = to !== undefined || entries.some(({ amount, was }) => !amount.eq(was));
    return differs ? this.remembering(position, entries, to) : undefined;
  }
}

function replacesTotal(mapping: Mapping): boolean {
  return counts(mapping) && (mapping.mode === 'set' || mapping.mode === 'replace');
}
