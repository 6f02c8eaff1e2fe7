import type { Transaction } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { type Beginning, beginRun, getRun, liveRun, type Run } from '../../db/runs/runs.js';
import { hasTurn, lockLine } from '../../db/runs/turns.js';
import { isRefusedByPostgres } from '../../runtime/diagnose.js';
import { optionsToRun } from '../../vocabulary/options.js';
import { mayGoOn } from '../../vocabulary/run-kinds.js';
import type { RunInput, Subject } from '../../vocabulary/runs.js';
import type { Claim } from '../../vocabulary/steps.js';
import { Attempt } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { showWaiting } from './waiting.js';

/**
 * A short step gives its slot back rather than wait for a row that the CMS keeps locked. It has no statement
 * timeout: slow work, such as dropping a million staged rows, would run into the role's on every try.
 */
export const SHORT_WAIT = { lock_timeout: '2s', statement_timeout: '0' };

/** How one kind of run relates to its row in the CMS. */
interface Claimable<Row> {
  lock(tx: Transaction): Promise<Row | undefined>;
  /** What a new run begins with, or undefined if there is nothing to do. */
  begin(tx: Transaction, row: Row): Promise<Beginning | undefined> | Beginning;
  /** Marks the row, in the transaction that begins the run. */
  begun?(tx: Transaction, run: Run): Promise<unknown>;
}

/** Takes up the subject's run that is under way, or begins one. The CMS's row decides, not Temporal's ids. */
export async function claimRun<Row extends { accountId: number; status: string }>(
  { db, settings }: Dependencies,
  subject: Subject,
  { resume, requestedBy }: RunInput,
  { lock, begin, begun }: Claimable<Row>,
): Promise<Claim> {
  async function findOrBegin(tx: Transaction): Promise<{ row?: Row; run?: Run }> {
    const row = await lock(tx);
    const live = await liveRun(tx, subject);
    if (resume) return { row, run: live?.id === resume.runId ? live : undefined };
    if (live || !row || !mayGoOn(subject.kind, row)) return { row, run: live };

    await lockLine(tx, row.accountId);
    const beginning = await begin(tx, row);
    if (!beginning) return { row };
    const defaults = { language: settings.MESSAGE_LANGUAGE };
    const options = optionsToRun({ defaults, given: beginning.options });
    const run = await beginRun(tx, subject, { ...beginning, options, accountId: row.accountId, requestedBy });
    if (begun) await unlessRefused(tx, () => begun(tx, run));
    return { row, run };
  }
  const { row, run } = await db.transaction(findOrBegin, { settings: SHORT_WAIT });
  if (!run) return row ? { found: 'ended', status: row.status } : { found: 'nothing' };
  Attempt.current().runId = run.id;

  // The CMS has ended or deleted the job, and its run must not hold the account's turn for good.
  if (!mayGoOn(subject.kind, row)) await closeRun(db, run.id, { cancelled: true });
  const current = await getRun(db, run.id);
  const turn = await hasTurn(db, current);
  if (!turn) await showWaiting(db, current);
  const paused = current.state === 'paused';
  return { found: 'run', runId: run.id, accountId: run.accountId, hasTurn: turn, paused };
}

/** A row that refuses its mark must still get its run, as only a run can say why its job is not moving. */
async function unlessRefused(tx: Transaction, mark: () => Promise<unknown>): Promise<void> {
  await tx.run('set constraints all immediate; savepoint mark');
  await mark().catch((error) =>
    isRefusedByPostgres(error) ? tx.run('rollback to mark') : Promise.reject(error),
  );
}
