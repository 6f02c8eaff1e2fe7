// Matches one import's waiting rows anew, and cuts them into chunks, as its file was.

import { cancellationSignal } from '@temporalio/activity';
import { listEarlierAdding } from '../../../activities/mapping/added-before.js';
import { RowLines } from '../../../activities/mapping/row-lines.js';
import { usualChunkSize } from '../../../db/chunks/chunks.js';
import { dropWork, getStaging } from '../../../db/chunks/staging.js';
import type { Database, Transaction } from '../../../db/database.js';
import { holdersOf } from '../../../db/match/holders.js';
import { listKeyOwners } from '../../../db/match/key-owners.js';
import { matchIntoChunks } from '../../../db/match/match.js';
import type { FriendSet } from '../../../db/match/stored-keys.js';
import type { Run } from '../../../db/runs/runs.js';
import { getRun } from '../../../db/runs/runs.js';
import { lockLine } from '../../../db/runs/turns.js';
import { KeyReader, nameOf } from '../../../rules/people/keys.js';
import { keyIndexes } from '../../../rules/plan/layout.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import type { Layout, MatchedRow, Row } from '../../../rules/table.js';
import { hasClosed } from '../../../vocabulary/run-states.js';
import { firstWaitHit, hitsOf, listHits, onlyFriends, whileLooking } from '../db/hits.js';
import { beginLateRun, isOvertaken, lateRunsOf, noteChunksUsed, touchesOf } from '../db/late-runs.js';
import { readRows } from '../db/rows.js';
import type { Wait } from '../db/waits.js';
import { lockWait } from '../db/waits.js';

export interface Staged {
  wait: Wait;
  /** The late run that has the chunks. */
  runId: number;
}

/** The friends for whom a catch-up is made. */
export class Coming {
  private readonly ids: Set<string>;
  /** By the key's `nameOf`, for the keys that have been looked up. */
  private readonly holders = new Map<string, string[]>();

  /** `areAll` if nobody else has any waiting row's key. */
  constructor(
    private readonly accountId: number,
    readonly friends: string[],
    private readonly known: { areAll: boolean },
  ) {
    this.ids = new Set(friends);
  }

  get set(): FriendSet {
    return onlyFriends(this.accountId, this.friends);
  }

  /** With those who have another key of these rows, or the same one, and so may make a row ambiguous. */
  get withRivals(): FriendSet {
    return onlyFriends(this.accountId, [...this.friends, ...[...this.holders.values()].flat()]);
  }

  async findRivals(tx: Transaction, { plan }: Wait, layout: Layout, rows: Row[]): Promise<void> {
    if (this.known.areAll) return;
    const reader = new KeyReader(plan.locale);
    const keys = keysOf(plan).flatMap((key, slot) =>
      rows.flatMap(({ cells }) => reader.read(keyField(key), cells[keyIndexes(layout)[slot] ?? -1])),
    );
    const unknown = keys.filter((key) => !this.holders.has(nameOf(key)));
    for (const [name, ids] of await holdersOf(tx, this.accountId, reader, unknown))
      this.holders.set(name, ids);
  }

  /** A rival's row goes on waiting, as their other rows are not here. */
  screen(row: MatchedRow): MatchedRow {
    return row.outcome !== 'one' || this.ids.has(row.friend ?? '')
      ? row
      : { ...row, outcome: 'none', friend: undefined };
  }
}

/** For the first of the waits that has a row of these friends. Undefined if none has, or the holder has been closed. */
export async function stageLateRows(
  db: Database,
  holder: Run,
  waits: Wait[],
  coming: Coming,
): Promise<Staged | undefined> {
  async function stage(tx: Transaction): Promise<Staged | undefined> {
    await listHits(tx, coming.set, waits);
    const wait = await firstWaitHit(tx, waits);
    if (!wait) return undefined;
    const { plan } = wait;
    const [first, ...more] = await lateRunsOf(tx, wait.runId);
    const { layout, findings } = (first && (await getStaging(tx, first.id))) ?? {};
    if (!first || !layout || !findings) throw new TypeError(`Run ${wait.runId} has no late run`);

    const pass = new RowLines(plan, layout, undefined);
    async function* lines(): AsyncGenerator<string> {
      for await (const rows of readRows(tx, hitsOf(wait as Wait, 'row_id'))) {
        await coming.findRivals(tx, wait as Wait, layout as Layout, rows);
        yield rows.map((row) => `${pass.lineOf(row)}\n`).join('');
      }
    }
    await pass.rows.load(tx, lines(), { readsFromPostgres: true });
    await listKeyOwners(tx, coming.withRivals, plan, { onlyInFile: true });

    // An undo is asked for under this lock, so it covers the run that is begun here, or has ended the wait.
    await lockLine(tx, holder.accountId);
    if (hasClosed(await getRun(tx, holder.id))) return undefined;
    if (!(await lockWait(tx, wait.runId))) return { wait, runId: first.id };
    const { friends } = await tx.one<{ friends: string[] }>(
      `select array(select distinct * from (${hitsOf(wait, 'friend')}) hits)::text[] as friends`,
    );
    const last = more.at(-1) ?? first;
    const isStale = await isOvertaken(
      tx,
      last,
      await touchesOf(tx, wait, holder.accountId, friends),
      friends,
    );
    const { id, firstChunk } = isStale ? await beginLateRun(tx, wait.runId, findings) : last;

    await dropWork(tx, id);
    await matchIntoChunks(
      tx,
      { ...coming.withRivals, id, firstChunk },
      plan,
      pass.rows,
      usualChunkSize(pass.rows.total),
    );
    await noteChunksUsed(tx, id);
    await listEarlierAdding(tx, await getRun(tx, id), layout, [...pass.retried.byOrigin.keys()], {
      after: wait.runId,
    });
    return { wait, runId: id };
  }
  return waits.length === 0 ? undefined : whileLooking(db, stage, cancellationSignal());
}
