import { type ImportRun, importsOfJob } from '../../../db/changes/imports.js';
import { isUnfinished, type Job } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { endOfRetention, isExpired, RETENTION_DAYS } from '../../../db/runs/retention.js';
import type { Run } from '../../../db/runs/runs.js';
import { latestRun } from '../../../db/runs/runs.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { JobOptions } from '../../../vocabulary/spec.js';
import type { Activity } from '../../../vocabulary/views.js';
import { isFriendStillOwed } from '../db/owed-changes.js';
import type { UndoView } from '../schemas.js';
import { refuseIfMappedSince } from './later-job.js';

export interface UndoState {
  /** `partial` while an undo is under way, after it was stopped, or if the database refused an old value. */
  state: 'none' | 'partial' | 'done';
  /** Null if there is nothing that could be undone now. */
  until: Date | null;
}

/** The job's last run, or undefined if the job is undone already. Throws if it may not be undone. */
export async function importToUndo(
  sql: Sql,
  job: Job,
  { force }: { force: boolean },
): Promise<Run | undefined> {
  const runs = await importsOfJob(sql, job.id);
  const last = runs.at(-1);
  if (isUnfinished(job) || runs.some(({ state }) => state !== 'finished'))
    throw new WrongCall('job_unfinished.undo', { job: job.id });
  if (!last) throw new WrongCall('not_undoable', { job: job.id });

  if (last.hasLiveUndo) return last;
  if ((await stateOf(sql, job, runs)) === 'done') return undefined;
  if (await isExpired(sql, last.id))
    throw new WrongCall('undo_expired', { job: job.id, days: RETENTION_DAYS });
  if (!force) await refuseIfMappedSince(sql, runs);
  return last;
}

export async function undoStateOf(sql: Sql, job: Job): Promise<UndoState> {
  const runs = await importsOfJob(sql, job.id);
  const state = await stateOf(sql, job, runs);
  const last = runs.at(-1);
  if (!last?.finishedAt || state === 'done' || isUnfinished(job) || (await isExpired(sql, last.id)))
    return { state, until: null };
  return { state, until: endOfRetention(last.finishedAt) };
}

async function stateOf(sql: Sql, job: Job, runs: ImportRun[]): Promise<UndoState['state']> {
  if (runs.every(({ undone }) => undone === 'not')) return 'none';
  if (runs.some(({ undone }) => undone !== 'wholly')) return 'partial';
  // A friend who seemed gone may only have been hidden, by a policy or by a view.
  const runIds = runs.map(({ id }) => id);
  return (await isFriendStillOwed(sql, job.accountId, runIds)) ? 'partial' : 'done';
}

export async function startUndo(
  { db, client }: Services,
  job: Job,
  { force, language, requestedBy }: Pick<JobOptions, 'language'> & { force: boolean; requestedBy?: string },
): Promise<void> {
  if (await importToUndo(db, job, { force }))
    await client.start(
      { kind: 'undo', id: job.id },
      { force, options: language && { language }, requestedBy },
    );
}

export async function viewUndo(sql: Sql, job: Job, progress: Activity | null): Promise<UndoView> {
  const [state, run] = [await undoStateOf(sql, job), await latestRun(sql, { kind: 'undo', id: job.id })];
  return {
    undo: { ...state, by: run?.requestedBy ?? null, fault: run?.error?.fault ?? null },
    undoable: !progress && state.until !== null,
  };
}
