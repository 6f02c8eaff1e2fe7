import { Fault } from '../../vocabulary/faults.js';
import { clip } from '../../words/quoting.js';
import type { Reading } from '../cells/read.js';
import type { Edit, StoredFriend } from '../changes/stored-values.js';
import { addsNumbers, type Mapping } from '../plan/plan.js';
import type { Tally } from '../stats.js';
import type { MatchedRow } from '../table.js';
import type { Duplicates } from './combiners.js';
import { FriendRows } from './friend-rows.js';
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

function countsEachCell(mapping: Mapping): boolean {
  return addsNumbers(mapping) || mapping.combine === 'sum' || mapping.combine === 'count';
}

/** What one chunk's rows ask of their friends. */
export class ChunkFriends {
  private readonly byFriend = new Map<string, FriendRows>();
  /** The positions of the mappings in which a cell must count only once. */
  private readonly summed: number[];
  /** The rows whose cells have been counted, as bits, since a friend may have millions. */
  private readonly counted = new Map<string, bigint>();
  private postponed: Written['postponed'] | undefined;

  constructor(
    private readonly reader: RowReader,
    private readonly duplicates: Duplicates,
  ) {
    this.summed = reader.plan.mappings.flatMap((mapping, position) =>
      countsEachCell(mapping) ? position : [],
    );
  }

  get(friend: string | undefined): FriendRows | undefined {
    return friend === undefined ? undefined : this.byFriend.get(friend);
  }

  take(row: MatchedRow, wasAdded?: WasAdded): void {
    if (row.friend === undefined) return;
    let request = this.byFriend.get(row.friend);
    if (!request) {
      request = new FriendRows(this.reader.plan.mappings, this.duplicates);
      this.byFriend.set(row.friend, request);
    }
    if (row.outcome === 'doubt') request.holdBack(row.number, true);
    else if (this.reader.isMalformed(row)) request.holdBack(row.number);
    else request.add(row.number, this.readOnce(row, wasAdded));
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
    let merged = 0;
    this.postponed = postponed;
    for (const id of ids) {
      const request = this.byFriend.get(id);
      if (!request || postponed.has(id)) continue;
      const refusal = refused.get(id);
      if (refusal) request.objection = { to: 'all', fault: refusalFault(refusal) };
      else if (!found(id)) request.objection = { to: 'all', fault: DELETED };
      if (request.hasRowsToLog) settled.troubled.add(id);
      if (request.objection) continue;
      if (!edited(id)) settled.unchanged.push(id);
      merged += request.rowCount - 1;
    }
    tally.add('updated', edits.length);
    tally.add('unchanged', settled.unchanged.length);
    tally.add('merged', merged);
    tally.add('processed', edits.length + settled.unchanged.length + merged);
    return settled;
  }

  /** The positions of the mappings whose number this row adds to its friend, for all that is known so far. */
  addedBy(row: MatchedRow, wasAdded: WasAdded | undefined): number[] {
    const request = this.get(row.friend);
    if (!request || request.objection || this.postponed?.has(row.friend ?? '')) return [];
    const { mappings } = this.reader.plan;
    return this.reader.read(row).flatMap((reading, position) => {
      const isLeftOut =
        request.withheld?.has(position) || request.misfits?.has(position) || wasAdded?.(row, position);
      return typeof reading === 'number' && mappings[position]?.mode === 'add' && !isLeftOut ? position : [];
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
