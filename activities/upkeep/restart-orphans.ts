import { NotRunningError } from '../../client/index.js';
import type { Sql } from '../../db/database.js';
import { closeRun } from '../../db/runs/fence.js';
import { getRun, liveRuns, type Run } from '../../db/runs/runs.js';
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
    // Paused, or waiting for a server, it would never notice, and would hold the account's turn.
    const abandoned = await isAbandoned(db, run);
    if (abandoned) await closeRun(db, run.id, { cancelled: true });

    const handle = client.handle(subject);
    const isRunning = await handle.runningSince();
    // Read last: a needless workflow for a run that has just ended would swallow the job's next start.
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

/** Its row in the CMS is gone or ended, or it has been left paused. */
async function isAbandoned(sql: Sql, run: Run): Promise<boolean> {
  const row = await recordsOf(run.kind).findRow(sql, run.jobId);
  return !mayGoOn(run.kind, row) || isPausedTooLong(sql, run.id);
}
