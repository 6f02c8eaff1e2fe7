import type { Transaction } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, liveRun, type Run } from '../../db/runs/runs.js';
import { hasTurn, lockLine } from '../../db/runs/turns.js';
import type { RunInput, Subject } from '../../vocabulary/runs.js';
import type { Claim } from '../../vocabulary/steps.js';
import type { Dependencies } from './dependencies.js';

/** How one kind of run relates to its row in the CMS. */
interface Claimable<Row> {
  lock(tx: Transaction): Promise<Row | undefined>;
  isRunnable(row: Row): boolean;
  /** Undefined if there is nothing to do. */
  begin(tx: Transaction, row: Row): Promise<Run | undefined>;
}

/** Takes up the subject's run that is under way, or begins one. The CMS's row decides, not Temporal's ids. */
export async function claimRun<Row extends { accountId: number; status: string }>(
  { db }: Dependencies,
  subject: Subject,
  { resume }: RunInput,
  { lock, isRunnable, begin }: Claimable<Row>,
): Promise<Claim> {
  const { row, run } = await db.transaction(async (tx) => {
    const row = await lock(tx);
    const live = await liveRun(tx, subject);
    if (resume) return { row, run: live?.id === resume.runId ? live : undefined };
    if (live || !row || !isRunnable(row)) return { row, run: live };
    await lockLine(tx, row.accountId);
    return { row, run: await begin(tx, row) };
  });
  if (!run) return row ? { found: 'ended', status: row.status } : { found: 'nothing' };

  // The CMS has ended or deleted the job, and its run must not hold the account's turn for good.
  if (!row || !isRunnable(row)) await closeRun(db, run.id, { cancelled: true });
  const current = await getRun(db, run.id);
  const { id: runId, accountId, paused } = current;
  return { found: 'run', runId, accountId, hasTurn: await hasTurn(db, current), paused };
}
