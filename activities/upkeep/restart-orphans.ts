import { NotRunningError } from '../../client/index.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, liveRuns } from '../../db/runs/runs.js';
import { isPausedTooLong } from '../../db/runs/upkeep.js';
import { recordsOf } from '../../runtime/features.js';
import { log } from '../../runtime/log.js';
import { mayGoOn } from '../../vocabulary/run-kinds.js';
import { subjectOf } from '../../vocabulary/runs.js';
import type { Dependencies } from '../run/dependencies.js';
import { eachRun } from './each-run.js';

/** Gives a new workflow to every unfinished run that has none, and cancels those that nobody wants any more. */
export async function restartOrphans({ db, client }: Dependencies): Promise<number> {
  return eachRun(await liveRuns(db), async (run) => {
    const subject = subjectOf(run);
    // A run that is paused or waits for a server would not notice that the CMS has ended or deleted its row.
    const row = await recordsOf(run.kind).findRow(db, run.jobId);
    const abandoned = !mayGoOn(run.kind, row) || (await isPausedTooLong(db, run.id));
    if (abandoned) await closeRun(db, run.id, { cancelled: true });

    const handle = client.handle(subject);
    const isRunning = await handle.runningSince();
    // Read last, as a run that has just ended needs no workflow.
    const { state, cancelled } = await getRun(db, run.id);
    if (state === 'finished') return false;
    if (!isRunning) {
      const request = await handle.lastRequest();
      await client.restart(subject, run.id);
      if (request) await handle[request]();
      log.info({ kind: run.kind, job: run.jobId }, 'Restarted a run whose workflow was gone');
      return true;
    }
    // `cancelled` as well, as an earlier upkeep may have closed the run and got no further.
    if (state === 'closed' && (abandoned || cancelled)) {
      await handle.cancel().catch((error) => {
        if (!(error instanceof NotRunningError)) throw error;
      });
    }
    return false;
  });
}
