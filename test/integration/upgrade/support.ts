import { until } from '../../../dev/site/processes.js';
import { createJob, errorLog, valuesOfFriends } from '../../support/cms.js';
import { workflowOf } from '../../support/workflows.js';

/**
 * All that a job must share with its twin, which the earlier release took to its end itself.
 * A message's words, the mark of a surplus cell and further counts may differ.
 */
export async function outcomeOf(site, job) {
  const { total, processed, updated, unchanged, merged, noMatch, errors, reasons, error } = job.stats;
  const log = (await errorLog(site, job.stats.error_log_path)).map(
    ({ import_message, import_notes, ...row }) => JSON.stringify(row).replace(/\[.+?\]/g, '[mark]'),
  );
  const stats = { total, processed, updated, unchanged, merged, noMatch, errors, reasons, error };
  return { status: job.status, stats, log };
}

// The rest reads the earlier release's own tables, so it is only for before the upgrade.

async function unfinishedRun(site, kind, id) {
  const text = `select * from friendmap.run where kind = $1 and job_id = $2 and state = 'open'`;
  return (await site.sql(text, [kind, id]))[0];
}

export async function pause(site, kind, id) {
  await workflowOf(site, site.client.handle({ kind, id })).signal('pause');
  await until(`${kind} ${id} to pause`, async () => (await unfinishedRun(site, kind, id)).paused);
}

/** Pauses the first job once it has stored some of its skipped rows, and queues the second. */
export async function leavePausedJobAndNext(site, account, jobs) {
  const [first, second] = [await createJob(site, account, jobs[0]), await createJob(site, account, jobs[1])];
  const storedLines = `select unnest(lines) as line from friendmap.skipped
    join friendmap.run on run.id = run_id where account_id = ${account.id}`;
  const isHalfway = `(select count(*) >= 16 from (${storedLines}) stored)`;
  // From there on its chunks meet an outage. 0.2.0 would pass over a locked friend, and soon fail at a raised error.
  const outage = `outage_${account.id}`;
  await site.sql(`
    create function ${outage}() returns trigger language plpgsql as $$ begin
      if (select account_id from friendmap.run where id = new.run_id) = ${account.id} and ${isHalfway} then
        perform pg_terminate_backend(pg_backend_pid()), pg_sleep(1);
      end if;
      return new;
    end $$;
    create trigger ${outage} before insert on friendmap.skipped for each row execute function ${outage}()`);
  await site.publish({ importMappingJobId: first });
  await until('the job to be halfway', async () => (await site.sql(`select where ${isHalfway}`)).length > 0);
  await pause(site, 'import', first);
  await site.sql(`drop function ${outage} cascade`);
  await site.publish({ importMappingJobId: second });
  await until('the next job to wait', () => unfinishedRun(site, 'import', second));

  const skipped = (await site.sql(storedLines)).map(({ line }) => line);
  return { first, second, skipped, friends: await valuesOfFriends(site, account) };
}
