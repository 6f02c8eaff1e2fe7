// A month of nightly imports, made from one real import.
import type { Site } from '../site/site.js';
import type { Bench } from './bench.js';
import { report } from './report.js';
import { BIG_ACCOUNT, MAPPINGS, usualOutcome } from './workload.js';

const IMPORTS_KEPT = 30;

export async function history(bench: Bench): Promise<void> {
  const path = await bench.csv('usual');
  await bench.trial(async (trial) => {
    await trial.startFriendmap();
    const id = await trial.createJob(path);
    await trial.timeJob(id, usualOutcome(bench.rows));
    const friend = await keepCopiesOf(trial.site, id);
    for (const [how, ...flags] of [
      ['id', '--friend', friend.id],
      ['phone', '--key', `mobile_no=${friend.phone}`],
    ]) {
      const args = ['history', '--json', '--account', String(BIG_ACCOUNT), ...flags];
      const { seconds, stdout } = await timeCommand(trial.site, args);
      const entries = JSON.parse(stdout).length;
      if (entries !== IMPORTS_KEPT * MAPPINGS.length) throw new Error(`The history has ${entries} entries`);
      report(`history by ${how}, ${IMPORTS_KEPT} imports kept`, seconds, 'with the start of the command');
    }
    const { seconds } = await timeCommand(trial.site, [
      'forget',
      '--account',
      String(BIG_ACCOUNT),
      '--friend',
      friend.id,
    ]);
    report(`forget, ${IMPORTS_KEPT} imports and one file kept`, seconds);
  });
}

/** Copies the job's run with its change sets, and gives a friend from the middle whom it changed. */
async function keepCopiesOf(site: Site, jobId: number): Promise<{ id: string; phone: string }> {
  await site.sql(
    `with original as (select * from friendmap.run where job_id = $1),
     copies as (
       insert into friendmap.run (kind, job_id, account_id, state, options, plan, finished_at)
       select kind, job_id + copy, account_id, 'finished', options, plan, now()
       from original, generate_series(1, ${IMPORTS_KEPT - 1}) copy returning id)
     insert into friendmap.change_set (run_id, chunk, friends, changes, confirmed, low_id, high_id)
     select copies.id, chunk, friends, changes, confirmed, low_id, high_id
     from copies, friendmap.change_set where run_id = (select id from original)`,
    [jobId],
  );
  await site.sql('analyze friendmap.run, friendmap.change_set');
  const [friend] = await site.sql<{ id: string; phone: string }>(
    `select id::text, mobile_no as phone from line_user friend
     where email is not null and friend.id > (select max(id) / 3 from line_user) order by friend.id limit 1`,
  );
  if (!friend) throw new Error('The import has changed nobody');
  return friend;
}

async function timeCommand(site: Site, args: string[]): Promise<{ seconds: number; stdout: string }> {
  const start = performance.now();
  const { status, stdout, stderr } = await site.run(args);
  if (status !== 0) throw new Error(`friendmap ${args[0]} failed:\n${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout };
}
