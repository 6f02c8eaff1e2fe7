import { Fault } from '../../vocabulary/faults.js';
import { clip } from '../../words/quoting.js';
import type { Reading } from '../cells/read.js';
import type { Edit, StoredFriend } from '../changes/stored-values.js';
import { addsWithoutIds, counts, countsById } from '../plan/plan.js';
import type { Tally } from '../stats.js';
import type { MatchedRow } from '../table.js';
import type { Duplicates } from './combiners.js';
import { FriendOrders } from './friend-orders.js';
import { FriendRows } from './friend-rows.js';
import { NewestRow } from './newest-row.js';
import type { RowReader } from './row-reader.js';

/** Whether this row's cell, for the mapping at `position`, has been added to the friend before. */
export type WasAdded = (row: MatchedRow, position: number) => boolean;

interface Written {
  /** Those who still exist, but for the refused and the postponed. */
  friends: StoredFriend[];
  edits: Edit[];
  /** `detail` is a constraint's name, or a trigger's own words. */
  refused: Map<string, { by: string; detail?: string }>;
  /** Neither written nor refused: their rows come again in another chunk. */
  postponed: { has(id: string): boolean };
}

interface Settled {
  unchanged: string[];
  /** The friends with a row for the error log. */
  troubled: Set<string>;
}

const ROWS_A_BLOCK = 512;
const LONGEST_RULE = 80;
const DELETED = new Fault('no_match.deleted');

function refusalFault({ by, detail }: { by: string; detail?: string }): Fault {
  return by === 'timeout'
    ? new Fault('write_rejected.timeout')
    : new Fault('write_rejected', { rule: detail && clip(detail, LONGEST_RULE) });
}

/** Whether an id is that of one of `items`, which are some of `total`. Usually they are all, and need no set. */
function createLookup<Item>(
  items: Item[],
  total: number,
  idOf: (item: Item) => string,
): (id: string) => boolean {
  const ids = items.length < total ? new Set(items.map(idOf)) : undefined;
  return (id) => ids?.has(id) ?? true;
}

/** The rule by which a job makes one of a friend's rows. */
function rowsClassOf({ plan, layout }: RowReader): typeof FriendRows {
  if (plan.mappings.some(({ asOf }) => asOf)) return NewestRow;
  return layout.perIndexes || (layout.where && plan.mappings.some(counts)) ? FriendOrders : FriendRows;
}

/** What one chunk's rows ask of their friends. */
export class ChunkFriends {
  private readonly byFriend = new Map<string, FriendRows>();
  /** The positions of the mappings in which a cell must count only once. */
  private readonly summed: number[];
  /** The rows whose cells have been counted, as bits, since a friend may have millions. */
  private readonly counted = new Map<string, bigint>();
  private readonly Rows: typeof FriendRows;
  /** Rows that `where` leaves out, and that are no one friend's. */
  private leftOutCount = 0;
  private postponed: Written['postponed'] | undefined;

  constructor(
    private readonly reader: RowReader,
    private readonly duplicates: Duplicates,
  ) {
    this.Rows = rowsClassOf(reader);
    this.summed = reader.plan.mappings.flatMap((mapping, position) =>
      counts(mapping) && !countsById(mapping) ? position : [],
    );
  }

  get(friend: string | undefined): FriendRows | undefined {
    return friend === undefined ? undefined : this.byFriend.get(friend);
  }

  take(row: MatchedRow, wasAdded?: WasAdded): void {
    const leftOut = row.outcome === 'doubt' ? undefined : this.reader.leftOut(row);
    if (row.friend === undefined) {
      if (leftOut) this.leftOutCount++;
      return;
    }
    let request = this.byFriend.get(row.friend);
    if (!request) {
      request = new this.Rows(this.reader, this.duplicates);
      this.byFriend.set(row.friend, request);
    }
    request.isMatched ||= row.outcome !== 'doubt' && !leftOut;
    if (row.outcome === 'doubt') request.holdBack(row.number, true);
    else if (leftOut) request.leaveOut(row, leftOut);
    else if (this.reader.isMalformed(row)) request.holdBack(row.number);
    else request.add(row, this.readOnce(row, wasAdded));
  }

  /** After the last row: the friends to write. */
  close(): string[] {
    const ids: string[] = [];
    for (const [id, request] of this.byFriend) if (request.close()) ids.push(id);
    return ids;
  }

  /** After `close`: whether the row will not go in, whatever its friend holds. */
  isLost({ friend, outcome }: MatchedRow): boolean {
    return outcome !== 'doubt' && (friend === undefined || this.get(friend)?.objection !== undefined);
  }

  decide(friend: StoredFriend): Edit | undefined {
    return this.byFriend.get(friend.id)?.decide(friend);
  }

  /** Takes in what the database made of the friends that `close` gave, and counts the rows that went in. */
  settle(ids: string[], { friends, edits, refused, postponed }: Written, tally: Tally): Settled {
    const found = createLookup(friends, ids.length, ({ id }) => id);
    const edited = createLookup(edits, ids.length, ({ friend }) => friend.id);
    const settled: Settled = { unchanged: [], troubled: new Set() };
    let [updated, merged, older] = [0, 0, 0];
    this.postponed = postponed;
    for (const id of ids) {
      const request = this.byFriend.get(id);
      if (!request || postponed.has(id)) continue;
      const refusal = refused.get(id);
      if (refusal) request.objection = { to: 'all', fault: refusalFault(refusal) };
      else if (!found(id)) request.objection = { to: 'all', fault: DELETED };
      if (request.hasRowsToLog) settled.troubled.add(id);
      if (request.objection) continue;
      if (request.isOlder) older += request.rowCount;
      else if (request.rowCount === 0)
        tally.add('refunded', Number(edited(id) || request.toRemember !== undefined));
      else {
        if (edited(id)) updated++;
        else settled.unchanged.push(id);
        if (request.hasRowsToLog && !edited(id)) tally.add('unchanged_faulty');
        merged += request.rowCount - 1;
      }
      if (request instanceof FriendOrders) request.countPurchases(tally);
    }

    let filtered = this.leftOutCount + older;
    if (this.reader.layout.where)
      for (const [id, { leftOutCount }] of this.byFriend) filtered += postponed.has(id) ? 0 : leftOutCount;
    const outcomes = { updated, unchanged: settled.unchanged.length, merged, filtered };
    for (const [outcome, count] of Object.entries(outcomes)) {
      tally.add(outcome, count);
      tally.add('processed', count);
    }
    tally.add('older', older);
    return settled;
  }

  /** After `settle`: those with a row that was not left out, whether or not it went in. */
  matched(): string[] {
    const ids: string[] = [];
    for (const [id, { isMatched, isOlder }] of this.byFriend)
      if (isMatched && !isOlder && !this.postponed?.has(id)) ids.push(id);
    return ids;
  }

  /** The positions of the mappings whose number this row adds to its friend, for all that is known so far. */
  addedBy(row: MatchedRow, wasAdded: WasAdded | undefined): number[] {
    const request = this.get(row.friend);
    if (!request || request.objection || this.postponed?.has(row.friend ?? '') || this.reader.leftOut(row))
      return [];
    const { mappings } = this.reader.plan;
    return this.reader.read(row).flatMap((reading, position) => {
      const mapping = mappings[position];
      const isAdded =
        typeof reading === 'number' &&
        mapping &&
        addsWithoutIds(mapping) &&
        request.asked[position] !== undefined;
      return isAdded && !request.misfits?.has(position) && !wasAdded?.(row, position) ? position : [];
    });
  }

  private readOnce(row: MatchedRow, wasAdded: WasAdded | undefined): Reading[] {
    const readings = this.reader.read(row);
    for (const position of this.summed) {
      if (typeof readings[position] !== 'number') continue;
      if (wasAdded?.(row, position) || this.isRepeat(row, position)) readings[position] = undefined;
    }
    return readings;
  }

  /** A merged cell stands in each of its rows, and someone may have pasted a log's row twice. */
  private isRepeat({ friend, marks }: MatchedRow, position: number): boolean {
    const origin = marks?.logged?.origin;
    const home = marks?.merged?.[this.reader.layout.mappingIndexes[position] ?? -1] ?? origin?.row;
    if (home === undefined) return false;
    const block = `${friend} ${position} ${origin?.file} ${Math.floor(home / ROWS_A_BLOCK)}`;
    const before = this.counted.get(block) ?? 0n;
    const after = before | (1n << BigInt(home % ROWS_A_BLOCK));
    this.counted.set(block, after);
    return after === before;
  }
}
