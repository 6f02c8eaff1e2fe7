import { setWaiting } from '../../db/cms/jobs.js';
import type { Database } from '../../db/database.js';
import { briefly } from '../../db/runs/fence.js';
import { waitingOf } from '../../db/runs/progress.js';
import type { Run } from '../../db/runs/runs.js';
import { frontOfLine } from '../../db/runs/turns.js';
import { isRefusedByPostgres } from '../../runtime/diagnose.js';
import { log } from '../../runtime/log.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { subjectOf, workflowId } from '../../vocabulary/runs.js';
import { wakeSignal } from '../../vocabulary/signals.js';
import type { Dependencies } from './dependencies.js';

/** So many runs have `stats.waiting` updated when their line moves. The rest do it at their own next look. */
const RUNS_TOLD_OF_A_MOVE = 20;

/** Brings `stats.waiting` up to date. Nothing waits for this: if the row is locked or refuses, a later call does it. */
export async function showWaiting(db: Database, run: Run): Promise<void> {
  // A finished run's webhook can still fail, when the row already speaks of the job's next run.
  if (RUN_KINDS[run.kind].report !== 'stats' || run.state === 'finished') return;
  await briefly(db, run.id, async (tx) => setWaiting(tx, run.jobId, await waitingOf(tx, run))).catch(
    (error) => {
      if (!isRefusedByPostgres(error)) throw error;
    },
  );
}

/** Wakes the next run, once `left` has ended or, being a check, has been paused. */
export async function moveLineUp({ db, client }: Dependencies, left: Run): Promise<void> {
  const checks = RUN_KINDS[left.kind].holdsUpChecks
    ? await frontOfLine(db, { ...left, kind: 'dry_run' })
    : [];
  for (const next of [...(await frontOfLine(db, left)), ...checks]) {
    const workflow = client.temporal.workflow.getHandle(workflowId(subjectOf(next)));
    // A waiting workflow also looks for itself now and then, and the Schedule restarts one that is gone.
    await workflow.signal(wakeSignal).catch((err) => log.debug({ err }, 'Could not wake the next run'));
  }
  for (const run of await frontOfLine(db, left, RUNS_TOLD_OF_A_MOVE)) await showWaiting(db, run);
}
