import { SHORT_WAIT } from '../../../activities/run/claim.js';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import { getStaging } from '../../../db/chunks/staging.js';
import { type Job, lockJob, setJobState } from '../../../db/cms/jobs.js';
import type { Transaction } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { jobStats, Tally } from '../../../rules/stats.js';
import { findFile, type SavedFile, updateFile } from '../db/files.js';
import { type GoneIn, lastGoodFile, savedJobFile } from '../db/gone-in.js';
import { isFirstInLine } from '../db/queue.js';
import { lockSavedImport, type SavedImport } from '../db/saved-imports.js';
import { figuresOf, overwrittenInCheck } from '../rules/figures.js';
import { judge } from '../rules/guards.js';
import { announceHeld, holdFile } from './hold.js';
import type { FileRef } from './refs.js';
import { freshCheck } from './steps.js';

/** Puts a checked file before the guards, and lets it through or holds it. */
export async function judgeFile(deps: Dependencies, { fileId }: FileRef): Promise<void> {
  async function judgeOnce(tx: Transaction): Promise<void> {
    const saved = await lockSavedImport(tx, (await findFile(tx, fileId))?.savedId ?? 0);
    const file = await findFile(tx, fileId);
    // An earlier file may just have been released, and goes first.
    if (!saved || file?.state !== 'queued' || !(await isFirstInLine(tx, file))) return;
    const job = await lockJob(tx, file.jobId ?? 0);
    const check = await freshCheck(tx, file);
    if (job?.status === 'pending' && check) await decide(deps, tx, { saved, file, job, check });
  }
  await deps.db.transaction(judgeOnce, { settings: SHORT_WAIT });
  await announceHeld(deps, fileId);
}

async function decide(
  deps: Dependencies,
  tx: Transaction,
  { saved, file, job, check }: { saved: SavedImport; file: SavedFile; job: Job; check: Run },
): Promise<void> {
  const { plan, error, cancelled } = check;
  // With `unreadable` off, a file that cannot be read fails as any job would. It never goes in unchecked.
  if (cancelled || (error && saved.without.includes('unreadable'))) {
    await setJobState(tx, job.id, 'failed', jobStats(0, new Tally(), { ...check, errorLogPath: null }));
    return;
  }
  const validation = job.validation ?? {};
  const figures = plan && !error ? figuresOf(validation, plan, overwrittenInCheck(plan, validation)) : null;
  const sha256 = (await getStaging(tx, check.id))?.fileSha256 ?? null;
  const checked = { checkId: check.id, figures, sha256 };

  const lastGood = await lastGoodFile(tx, saved.id);
  // Once all are undone, the saved job still shows what a file should look like, but its bytes may go in again.
  const model = lastGood ?? (await savedJobFile(tx, saved.id));
  if (!model) throw new TypeError(`Saved import ${saved.id} has no first file`);
  const sameAsJob = lastGood && hasSameBytes(lastGood, check, sha256) ? lastGood.jobId : undefined;
  const guards = judge({ now: figures, last: model.figures, sameAsJob }, saved.without);

  await updateFile(tx, file, { ...checked, state: guards.length > 0 ? 'queued' : 'passed' });
  if (guards.length > 0) await holdFile(deps, tx, { ...file, ...checked }, { guards, lastGood: model.id });
}

/** A check that would add the same numbers twice stops before it notes the bytes, but names the job that had them. */
function hasSameBytes(last: GoneIn, { error }: Run, sha256: string | null): boolean {
  if (error?.fault?.code === 'already_imported')
    return (error.fault.params as { job: number }).job === last.jobId;
  return sha256 !== null && sha256 === last.sha256;
}
