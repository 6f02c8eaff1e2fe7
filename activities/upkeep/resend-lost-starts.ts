import { dropStart, unansweredStarts } from '../../db/runs/starts.js';
import { log } from '../../runtime/log.js';
import { subjectOf } from '../../vocabulary/runs.js';
import type { Dependencies } from '../run/dependencies.js';
import { eachRun } from './each-run.js';

/** Makes each start again whose workflow was lost before it began a run. One that a worker has refused is over. */
export async function resendLostStarts({ db, client }: Dependencies): Promise<number> {
  return eachRun(await unansweredStarts(db), async (start) => {
    const subject = subjectOf(start);
    if (await client.handle(subject).runningSince()) return false;
    if (!(await client.handle(subject, start.workflowRun).wasLost())) {
      await dropStart(db, subject, start.workflowRun);
      return false;
    }
    await client.start(subject, start.input);
    log.info({ kind: start.kind, job: start.jobId }, 'Repeated a start whose workflow was gone');
    return true;
  });
}
