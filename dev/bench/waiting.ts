// Rows that wait: what a look costs, how soon one friend is caught up, and what thirty nights keep.

import { join } from 'node:path';
import { Services } from '../../runtime/services.js';
import { readSettings } from '../../runtime/settings.js';
import '../../features/index.js';
import { askToCatchUp } from '../../features/waiting/operations.js';
import { type Call, startWithApi } from './api.js';
import type { Bench } from './bench.js';
import { median, report } from './report.js';
import { type Trial, timed } from './trial.js';
import { BIG_ACCOUNT, MAPPINGS, phoneOf, type Row, UNIQUE_KEY, writeCsv } from './workload.js';

const WAIT = { waitForFriends: true };
const [ACCOUNTS, FRIENDS_EACH, STRANGERS_EACH] = [1000, 1000, 100];
const [NIGHTS, REPEATS] = [30, 7];
const TABLES = ['waiting_row', 'waiting_key', 'waiting_set'];

/** One in a hundred has other points each night. */
async function strangersFile({ dir }: Bench, rows: number, night = 0): Promise<string> {
  function* table(): Generator<Row> {
    yield [UNIQUE_KEY, ...MAPPINGS].map(({ csvColumn }) => csvColumn);
    for (let n = 0; n < rows; n++)
      yield [
        phoneOf(n, '09'),
        'Nok',
        `user${n}@example.com`,
        'Gold',
        (n % 10_000) + (n % 100 < night ? 1 : 0),
      ];
  }
  const path = join(dir, `strangers-${rows}.csv`);
  await writeCsv(path, table());
  return path;
}

async function megabytesKept(trial: Trial): Promise<number> {
  const sizes = await Promise.all(TABLES.map((table) => trial.tableMegabytes(`friendmap.${table}`)));
  return sizes.reduce((sum, size) => sum + size);
}

/** Upkeep's look, in this process, with the Schedule paused. Throws if it finds anybody. */
async function timeLook({ site }: Trial, accounts: number[]): Promise<number> {
  const services = new Services(readSettings(site.env));
  return timed(async () => {
    for (const id of accounts)
      if (await askToCatchUp(services, id)) throw new Error('The look found somebody');
  }).finally(() => services.close());
}

async function timeCatchUp({ site }: Trial, call: Call, stranger: number): Promise<number> {
  const [friend] = await site.sql(
    `insert into line_user (line_oa_id, organization_id, user_id, mobile_no) values ($1, 1, 'U' || md5($2), $2) returning id`,
    [BIG_ACCOUNT, phoneOf(stranger, '09')],
  );
  return timed(async () => {
    const answer = await call<{ finished: boolean; updated: number }>('catch-up', { friend: friend?.id });
    if (!answer.finished || !answer.updated)
      throw new Error(`The catch-up answered ${JSON.stringify(answer)}`);
  });
}

async function reportCatchUps(what: string, trial: Trial, call: Call): Promise<void> {
  const seconds: number[] = [];
  while (seconds.length < REPEATS) seconds.push(await timeCatchUp(trial, call, 1000 + seconds.length));
  report(what, median(seconds), `median of ${REPEATS}, the slowest ${Math.max(...seconds).toFixed(2)} s`);
}

export async function waiting(bench: Bench): Promise<void> {
  await bench.trial(async (trial) => {
    const call = await startWithApi(trial);
    const id = await trial.createJob(await strangersFile(bench, bench.rows));
    const seconds = await trial.timeJob(id, { late: { waiting: bench.rows } }, WAIT);
    await trial.report(
      'every row waits',
      { kind: 'import', id },
      seconds,
      `${await megabytesKept(trial)} MB kept`,
    );
    await trial.site.sql('vacuum analyze');

    report('the first look at all the friends', await timeLook(trial, [BIG_ACCOUNT]));
    report('a look when no key has changed', await timeLook(trial, [BIG_ACCOUNT]));
    await trial.site.sql(`update line_user set mobile_no = '0610000000' where id = 5`);
    report('a look when one has', await timeLook(trial, [BIG_ACCOUNT]));
    await reportCatchUps('POST /catch-up for one friend', trial, call);
  });
}

export async function nights(bench: Bench): Promise<void> {
  const rows = bench.rows / 40;
  await bench.trial(async (trial) => {
    const call = await startWithApi(trial);
    const sizes: number[] = [];
    let seconds = 0;
    for (let night = 0; night < NIGHTS; night++) {
      const id = await trial.createJob(await strangersFile(bench, rows, night));
      seconds = await trial.timeJob(id, { late: { waiting: rows } }, WAIT);
      sizes.push(await megabytesKept(trial));
    }
    report(
      `night ${NIGHTS} of ${rows} waiting rows`,
      seconds,
      `${sizes.at(-1)} MB kept, and ${sizes[0]} after the first`,
    );
    await reportCatchUps(`POST /catch-up for a friend in all ${NIGHTS} files`, trial, call);
  });
}

export async function looks(bench: Bench): Promise<void> {
  await bench.trial(
    async (trial) => {
      await startWithApi(trial);
      const id = await trial.createJob(await strangersFile(bench, STRANGERS_EACH));
      await trial.timeJob(id, { late: { waiting: STRANGERS_EACH } }, WAIT);
      const accounts = await copyAccount(trial, id);
      report(`the first look at ${ACCOUNTS} accounts with waiting rows`, await timeLook(trial, accounts));
      report('a look at them when no key has changed', await timeLook(trial, accounts));
    },
    { friends: FRIENDS_EACH },
  );
}

/** With its friends and its wait. The copies share its rows, which no look of theirs finds. */
async function copyAccount({ site }: Trial, jobId: number): Promise<number[]> {
  const accounts = Array.from({ length: ACCOUNTS }, (_, n) => 100 + n);
  const copies = `unnest('{${accounts}}'::integer[]) copy`;
  await site.sql(`
    set app.skip_triggers = 'true';
    insert into line_oa select copy, 1, 'Copy', copy from ${copies};
    insert into line_user (line_oa_id, organization_id, user_id, mobile_no)
    select copy, 1, user_id, mobile_no from ${copies}, line_user where line_oa_id = ${BIG_ACCOUNT} order by copy;
    with runs as (
      insert into friendmap.run (kind, job_id, account_id, state, options, plan, finished_at)
      select kind, job_id + copy, copy, state, options, plan, now() from ${copies}, friendmap.run
      where job_id = ${jobId} and kind = 'import' returning id, account_id)
    insert into friendmap.wait (run_id, account_id) select * from runs;
    analyze`);
  return accounts;
}
