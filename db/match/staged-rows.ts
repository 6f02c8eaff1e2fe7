// How a matched row waits in its chunk: a packed record of its number, its match, its cells and, last, any marks.
// The match is words parted by spaces:
//   31              friend 31, found by the only key
//   31 5            friend 31, found by keys 0 and 2 (as bits)
//   several 1 31,32 no one friend, for this reason, and some of those whom it could mean
//   none            nobody
//   31 doubt        no row, but word that the row with this number may be friend 31's

import type { Cell, Match, MatchedRow, Row, RowMarks } from '../../rules/table.js';
import { pagesOf } from '../chunks/chunks.js';
import { FIELD_SEPARATOR, type Field, packRecord, unpackRecords } from '../chunks/packed.js';
import type { Transaction } from '../database.js';

/** Unmatched rows go after all friends, each in a place of its own. */
const AFTER_FRIENDS = '9223372036000000000';

export function packRow({ cells, marks }: Omit<Row, 'number'>): string {
  return packRecord(marks ? [...cells, { marks }] : cells);
}

export function unpackRow(packed: string): Omit<Row, 'number'> {
  const [row] = unpackRecords(packed, (fields) => toRow(['0', '0', ...fields]));
  return { cells: row?.cells ?? [], marks: row?.marks };
}

/** The `place` and `entry` of a row whose `number` is in scope. Each argument is SQL. */
export function stagedEntry(friend: string, match: string, cells = 'cells'): string {
  return `coalesce(${placeOf(friend)}, ${AFTER_FRIENDS} + number) as place,
          concat_ws('${FIELD_SEPARATOR}', number, ${match}, ${cells}) as entry`;
}

/**
 * Takes each stretch of ids in eight passes: 0, 8, 16, … then 1, 9, 17, … Each pass frees room in the table's pages,
 * so that over half of the updates stay in their page and touch no index. The room is free only once its chunk has
 * committed, so a pass is longer than all lanes' chunks together.
 */
function placeOf(id: string): string {
  const [stretch, passes] = [131_072, 8];
  return `${id} / ${stretch} * ${stretch} + ${id} % ${passes} * ${stretch / passes} + ${id} % ${stretch} / ${passes}`;
}

/** The id of the friend whom a staged record belongs to, if any. */
export function friendOfRecord(fields: Field[]): string | undefined {
  return toRow(fields).friend;
}

function toRow(fields: Field[]): MatchedRow {
  const cells = fields.slice(2) as Cell[];
  const last = fields.at(-1);
  const marks = typeof last === 'object' && last && 'marks' in last ? (last.marks as RowMarks) : undefined;
  if (marks) cells.pop();
  const row: MatchedRow = {
    number: Number(fields[0]),
    cells,
    marks,
    outcome: 'one',
    friend: String(fields[1]),
    foundBy: 1,
  };
  if (marks?.hidden) return { ...row, outcome: 'none', friend: undefined, foundBy: 0 };
  return ONLY_AN_ID.test(String(fields[1])) ? row : Object.assign(row, readMatch(String(fields[1])));
}

const ONLY_AN_ID = /^-?\d+$/;

function readMatch(text: string): Match {
  const [first = '', second = '0', candidates] = text.split(' ');
  if (second === 'doubt') return { outcome: 'doubt', friend: first, foundBy: 0 };
  const foundBy = Number(second);
  if (ONLY_AN_ID.test(first)) return { outcome: 'one', friend: first, foundBy };
  return {
    outcome: first as Match['outcome'],
    friend: undefined,
    foundBy,
    candidates: candidates?.split(','),
  };
}

/** A chunk's rows, to go through more than once. They are kept only if they are one page: a friend may have millions. */
export class ChunkRows {
  private onlyPage: MatchedRow[] | undefined;

  constructor(
    private readonly tx: Transaction,
    private readonly runId: number,
    private readonly chunk: number,
    private readonly signal: AbortSignal,
    private readonly screen?: (row: MatchedRow) => MatchedRow,
  ) {}

  async *pages(): AsyncGenerator<MatchedRow[]> {
    if (this.onlyPage) return yield this.onlyPage;
    let [count, page] = [0, [] as MatchedRow[]];
    for await (const rows of pagesOf(this.tx, this.runId, this.chunk, this.signal, toRow)) {
      page = this.screen ? Array.from(rows, this.screen) : [...rows];
      count++;
      yield page;
    }
    if (count === 1) this.onlyPage = page;
  }

  /** Before a long wait, through which every garbage collection would copy the rows. They can still be read. */
  release(): void {
    this.onlyPage = undefined;
  }
}

/** For a look at all that has been staged, before it is committed. */
export async function* stagedChunks(
  tx: Transaction,
  runId: number,
  signal: AbortSignal,
): AsyncGenerator<ChunkRows> {
  const text = 'select number from friendmap.chunk where run_id = $1 and not is_last order by number';
  for (const { number } of await tx.rows<{ number: number }>(text, [runId]))
    yield new ChunkRows(tx, runId, number, signal);
}
