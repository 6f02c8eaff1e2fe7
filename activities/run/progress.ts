import { getStaging } from '../../db/chunks/staging.js';
import type { Sql, Transaction } from '../../db/database.js';
import { closeRun, whileOpen } from '../../db/runs/fence.js';
import type { Run } from '../../db/runs/runs.js';
import { readTally } from '../../db/runs/tally.js';
import type { Tally } from '../../rules/stats.js';
import type { Counts } from '../../vocabulary/runs.js';
import type { Dependencies } from './dependencies.js';

export interface Standing {
  total: number;
  tally: Tally;
}

export async function readStanding(sql: Sql, runId: number): Promise<Standing> {
  return { total: (await getStaging(sql, runId))?.total ?? 0, tally: await readTally(sql, runId) };
}

export async function readCounts(sql: Sql, runId: number): Promise<Counts> {
  const { total, tally } = await readStanding(sql, runId);
  return { total, processed: tally.get('processed') };
}

/** Writes a run's standing to its row in the CMS. False if the CMS has ended or deleted that row. */
export type Publish = (tx: Transaction, run: Run) => Promise<boolean>;

export async function publishProgress({ db }: Dependencies, run: Run, publish?: Publish): Promise<Counts> {
  if (publish && (await whileOpen(db, run.id, (tx) => publish(tx, run))) === false) {
    await closeRun(db, run.id, { cancelled: true });
  }
  return readCounts(db, run.id);
}
