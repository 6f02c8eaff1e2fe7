// Jobs of as many rows as the account has friends. Every export is a scenario.
import { join } from 'node:path';
import { writeXlsx } from '../xlsx-writer.js';
import { bareInsert, bareUpdate, updateRowByRow } from './baselines.js';
import type { Bench } from './bench.js';
import { delayed } from './delay.js';
import { report, times } from './report.js';
import type { Trial } from './trial.js';
import { FURTHER_KEYS, MAPPINGS, tableOf, userIds, usualOutcome, writeCsv } from './workload.js';

type Base = [seconds: number | undefined, name: string];

/** Times a job on a trial whose worker is running, and prints it beside its base. */
async function measure(
  trial: Trial,
  what: string,
  id: number,
  outcome: object,
  [base, name]: Base,
): Promise<number> {
  const seconds = await trial.timeJob(id, outcome);
  await trial.report(what, { kind: 'import', id }, seconds, times(seconds, base, name));
  return seconds;
}

async function importFile(
  trial: Trial,
  what: string,
  path: string,
  outcome: object,
  base: Base,
): Promise<void> {
  await trial.startFriendmap();
  await measure(trial, what, await trial.createJob(path), outcome, base);
}

function usualJob({ seen }: Bench): Base {
  return [seen.friendmap, 'the usual job'];
}

export async function bare(bench: Bench): Promise<void> {
  const path = await bench.csv('usual');
  bench.seen.bare = await bench.trial((trial) => trial.timeBaseline((db) => bareUpdate(db, path)));
  report('bare COPY and UPDATE … FROM', bench.seen.bare);
}

export async function friendmap(bench: Bench): Promise<void> {
  const [path, outcome] = [await bench.csv('usual'), usualOutcome(bench.rows)];
  await bench.trial(async (trial) => {
    await trial.startFriendmap();
    const id = await trial.createJob(path);
    const seconds = await measure(trial, 'friendmap', id, outcome, [bench.seen.bare, 'bare SQL']);
    Object.assign(bench.seen, { friendmap: seconds, checksum: await trial.checksum() });
    const [staged, kept] = await Promise.all(
      ['page', 'change_set'].map((table) => trial.tableMegabytes(`friendmap.${table}`)),
    );
    console.log(`  on disk: ${staged} MB staged, ${kept} MB kept for undo`);

    const undone = await trial.timeUndo(id, { restored: outcome.updated * MAPPINGS.length, kept: 0 });
    report('its undo', undone, times(undone, seconds, 'the import'));
  });
}

export async function rowByRow(bench: Bench): Promise<void> {
  const { seen } = bench;
  const path = await bench.csv('usual');
  await bench.trial(async (trial) => {
    const seconds = await trial.timeBaseline((db) => updateRowByRow(db, path));
    report('one UPDATE a row', seconds, times(seconds, seen.bare, 'bare SQL'));
    if (seen.checksum && seen.checksum !== (await trial.checksum())) {
      throw new Error('friendmap and the row-by-row baseline wrote different values');
    }
  });
}

/** Bare SQL reads the same file, but gets friends whose phones are plain. */
export async function quoted(bench: Bench): Promise<void> {
  const path = await bench.csv('quoted');
  const base = await bench.trial((trial) => trial.timeBaseline((db) => bareUpdate(db, path)));
  report('quoted: bare SQL', base);
  await bench.trial(
    (trial) =>
      importFile(trial, 'quoted, with phones stored as +66…', path, usualOutcome(bench.rows), [
        base,
        'bare SQL',
      ]),
    {
      population: 'international',
    },
  );
}

export async function nextNight(bench: Bench): Promise<void> {
  const [lastNight, path] = [await bench.csv('usual'), await bench.csv('nextNight')];
  const afterLastNight = <T>(use: (trial: Trial) => Promise<T>): Promise<T> =>
    bench.trial(async (trial) => {
      await trial.timeBaseline((db) => bareUpdate(db, lastNight));
      for (const tidy of ['vacuum (freeze, analyze) line_user', 'checkpoint']) await trial.site.sql(tidy);
      return use(trial);
    });
  const base = await afterLastNight((trial) =>
    trial.timeBaseline((db) => bareUpdate(db, path, { skipEqual: true })),
  );
  report('the next night: bare SQL', base);
  const outcome = { ...usualOutcome(bench.rows), updated: bench.rows / 100 };
  await afterLastNight((trial) =>
    importFile(trial, 'the next night, one row in 100 changed', path, outcome, [base, 'bare SQL']),
  );
}

export async function threeKeys(bench: Bench): Promise<void> {
  const [path, outcome] = [await bench.csv('threeKeys'), usualOutcome(bench.rows)];
  const run = (what: string, also: typeof FURTHER_KEYS | undefined, base?: number): Promise<number> =>
    bench.trial(
      async (trial) => {
        await trial.startFriendmap();
        return measure(trial, what, await trial.createJob(path, { also }), outcome, [base, 'one key']);
      },
      { population: 'members' },
    );
  await run('by all three of its keys', FURTHER_KEYS, await run('a file with three keys, by one', undefined));
}

export async function xlsx(bench: Bench): Promise<void> {
  const path = join(bench.dir, 'usual.xlsx');
  await writeXlsx(path, tableOf('usual', bench.rows, bench.rows));
  await bench.trial((trial) => importFile(trial, 'as XLSX', path, usualOutcome(bench.rows), usualJob(bench)));
}

export async function failing(bench: Bench): Promise<void> {
  const path = await bench.csv('failing');
  await bench.trial((trial) =>
    importFile(trial, 'every row fails', path, { errors: bench.rows }, usualJob(bench)),
  );
}

export async function oneFriend(bench: Bench): Promise<void> {
  const [path, outcome] = [await bench.csv('oneFriend'), { updated: 1, merged: bench.rows - 1 }];
  await bench.trial(async (trial) => {
    await trial.startFriendmap({ DUPLICATES: 'merge' });
    await measure(trial, 'every row names one friend', await trial.createJob(path), outcome, usualJob(bench));
  });
}

export async function twoWorkers(bench: Bench): Promise<void> {
  const path = await bench.csv('usual');
  await bench.trial(async (trial) => {
    await trial.site.start('worker');
    await importFile(trial, 'on two workers', path, usualOutcome(bench.rows), usualJob(bench));
  });
}

export async function farDatabase(bench: Bench): Promise<void> {
  const path = await bench.csv('usual');
  await bench.trial(async (trial) => {
    const far = await delayed(trial.site.env.DATABASE_URL ?? '', 1);
    await trial.startFriendmap({ DATABASE_URL: far.url });
    const id = await trial.createJob(path);
    await measure(trial, 'with Postgres 2 ms away', id, usualOutcome(bench.rows), usualJob(bench)).finally(
      far.close,
    );
  });
}

export async function friends(bench: Bench): Promise<void> {
  const path = join(bench.dir, 'ids.csv');
  await writeCsv(path, userIds(bench.rows));
  const inEmptyAccount = <T>(use: (trial: Trial, id: number) => Promise<T>): Promise<T> =>
    bench.trial(async (trial) => use(trial, await trial.createFriendImport(path)), { friends: 0 });
  const base = await inEmptyAccount((trial, id) => trial.timeBaseline((db) => bareInsert(db, path, id)));
  report('ids: bare COPY and INSERT … SELECT', base);
  await inEmptyAccount(async (trial, id) => {
    await trial.startFriendmap();
    const seconds = await trial.timeFriendImport(id, { insert: bench.rows });
    await trial.report(
      'ids: friendmap',
      { kind: 'friend_import', id },
      seconds,
      times(seconds, base, 'bare SQL'),
    );
  });
}

export async function tenfold(bench: Bench): Promise<void> {
  const rows = bench.rows * 10;
  const path = await bench.csv('usual', rows);
  const base: Base = [bench.seen.friendmap && bench.seen.friendmap * 10, 'the usual job, for each row'];
  await bench.trial(
    (trial) => importFile(trial, 'ten times the rows and friends', path, usualOutcome(rows), base),
    { friends: rows },
  );
}
