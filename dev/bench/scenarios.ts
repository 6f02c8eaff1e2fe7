import { join } from 'node:path';
import type { Env } from '../site/processes.js';
import { writeXlsx } from '../xlsx-writer.js';
import { bareInsert, bareUpdate, updateRowByRow } from './baselines.js';
import { IMPORTS_KEPT, keepCopiesOf, timeCommand } from './history.js';
import { Trial } from './trial.js';
import {
  BIG_ACCOUNT,
  type FILES,
  MAPPINGS,
  SMALL_ACCOUNT,
  SMALL_ACCOUNT_FRIENDS,
  seedTemplate,
  tableOf,
  userIds,
  writeCsv,
} from './workload.js';

const SMALL_JOB_ROWS = 100;
const SMALL_JOB_REPEATS = 7;
const CROWD = 30;

function report(what: string, seconds: number, ...notes: (string | undefined)[]): void {
  const line = `${what.padEnd(46)}${seconds.toFixed(2).padStart(8)} s   ${notes.filter(Boolean).join('; ')}`;
  console.log(line.trimEnd());
}

function times(seconds: number, base: number | undefined, name: string): string | undefined {
  return base ? `${(seconds / base).toFixed(2)} × ${name}` : undefined;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

function usualOutcome(rows: number): { updated: number; noMatch: number; errors: number } {
  return { updated: (rows / 100) * 93, noMatch: (rows / 100) * 5, errors: (rows / 100) * 2 };
}

async function timeSmallJob(trial: Trial, path: string, account: number): Promise<number> {
  const seconds = await trial.timeJob(await trial.createJob(path, account), {
    processed: SMALL_JOB_ROWS,
    noMatch: 5,
  });
  // So that each job has the same to write.
  await trial.site.sql(
    `update line_user set email = null where id <= $1 and line_oa_id = $2 or line_oa_id = $3`,
    [SMALL_ACCOUNT_FRIENDS, account, SMALL_ACCOUNT],
  );
  return seconds;
}

/** A scenario compares itself with those that ran before it in the same process. */
export class Scenarios {
  private readonly seeded = new Set<number>();
  private readonly seen: { bare?: number; friendmap?: number; checksum?: string } = {};

  constructor(
    private readonly servers: Env,
    private readonly dir: string,
    private readonly rows: number,
  ) {}

  async bare(): Promise<void> {
    const path = await this.csv('usual', this.rows);
    this.seen.bare = await this.trial((trial) => trial.timeBaseline((db) => bareUpdate(db, path)));
    report('bare COPY and UPDATE … FROM', this.seen.bare);
  }

  async friendmap(): Promise<void> {
    const path = await this.csv('usual', this.rows);
    await this.trial(async (trial) => {
      await trial.startFriendmap();
      const id = await trial.createJob(path);
      const outcome = usualOutcome(this.rows);
      const seconds = await trial.timeJob(id, outcome);
      await this.reportJob('friendmap', trial, id, seconds, times(seconds, this.seen.bare, 'bare SQL'));
      Object.assign(this.seen, { friendmap: seconds, checksum: await trial.checksum() });
      const [staged, kept] = await Promise.all(
        ['page', 'change_set'].map((table) => trial.tableMegabytes(`friendmap.${table}`)),
      );
      console.log(`  on disk: ${staged} MB staged, ${kept} MB kept for undo`);

      const undone = await trial.timeUndo(id, { restored: outcome.updated * MAPPINGS.length, kept: 0 });
      report('its undo', undone, times(undone, seconds, 'the import'));
    });
  }

  async rowByRow(): Promise<void> {
    const path = await this.csv('usual', this.rows);
    await this.trial(async (trial) => {
      const seconds = await trial.timeBaseline((db) => updateRowByRow(db, path));
      report('one UPDATE a row', seconds, times(seconds, this.seen.bare, 'bare SQL'));
      if (this.seen.checksum && this.seen.checksum !== (await trial.checksum())) {
        throw new Error('friendmap and the row-by-row baseline wrote different values');
      }
    });
  }

  async xlsx(): Promise<void> {
    const path = join(this.dir, 'usual.xlsx');
    await writeXlsx(path, tableOf('usual', this.rows, this.rows));
    await this.variation('friendmap, XLSX', path, usualOutcome(this.rows));
  }

  async failing(): Promise<void> {
    await this.variation('every row fails', await this.csv('failing', this.rows), { errors: this.rows });
  }

  async oneFriend(): Promise<void> {
    const outcome = { updated: 1, merged: this.rows - 1 };
    await this.variation('every row names one friend', await this.csv('oneFriend', this.rows), outcome);
  }

  async tenfold(): Promise<void> {
    const rows = this.rows * 10;
    await this.variation(
      'ten times the rows and friends',
      await this.csv('usual', rows),
      usualOutcome(rows),
      rows,
    );
  }

  async small(): Promise<void> {
    const path = await this.csv('usual', SMALL_JOB_ROWS, SMALL_ACCOUNT_FRIENDS);
    const bigPath = await this.csv('usual', this.rows);
    await this.trial(async (trial) => {
      await trial.startFriendmap();
      const smallJob = (account: number): Promise<number> => timeSmallJob(trial, path, account);
      const alone: number[] = [];
      const amongMany: number[] = [];
      for (let repeat = 0; repeat < SMALL_JOB_REPEATS; repeat++) {
        alone.push(await smallJob(SMALL_ACCOUNT));
        amongMany.push(await smallJob(BIG_ACCOUNT));
      }
      const base = median(alone);
      report('100 rows against a thousand friends', base, `median of ${alone.length}`);
      report(
        '100 rows against all the friends',
        median(amongMany),
        times(median(amongMany), base, 'a thousand'),
      );

      const beside: number[] = [];
      let running = true;
      const big = trial.timeJob(await trial.createJob(bigPath), { total: this.rows }).finally(() => {
        running = false;
      });
      while (running) beside.push(await smallJob(SMALL_ACCOUNT));
      await big;
      const slowest = `the slowest of ${beside.length}: ${times(Math.max(...beside), base, 'alone')}`;
      report(
        "100 rows beside another account's big job",
        median(beside),
        times(median(beside), base, 'alone'),
        slowest,
      );
    });
  }

  async crowd(): Promise<void> {
    const path = await this.csv('usual', SMALL_JOB_ROWS, SMALL_ACCOUNT_FRIENDS);
    const bigPath = await this.csv('usual', this.rows);
    await this.trial(async (trial) => {
      await trial.startFriendmap();
      const alone: number[] = [];
      while (alone.length < SMALL_JOB_REPEATS) alone.push(await timeSmallJob(trial, path, SMALL_ACCOUNT));
      const base = median(alone);

      await trial.startDryRuns(await trial.createJob(bigPath), CROWD);
      const beside: number[] = [];
      // Until some have ended, so that small jobs meet both their reading and their chunks.
      do beside.push(await timeSmallJob(trial, path, SMALL_ACCOUNT));
      while (beside.length < SMALL_JOB_REPEATS || (await trial.liveDryRuns()) > CROWD - 2);
      const left = await trial.liveDryRuns();
      if (left === 0) throw new Error('The dry runs ended before the small jobs did. Give more --rows');
      report(
        `100 rows beside ${CROWD} dry runs of another account`,
        median(beside),
        times(median(beside), base, 'alone'),
        `the slowest of ${beside.length}: ${times(Math.max(...beside), base, 'alone')}`,
        `${left} dry runs left`,
      );
    });
  }

  async friends(): Promise<void> {
    const path = join(this.dir, 'ids.csv');
    await writeCsv(path, userIds(this.rows));
    const bare = await this.trial(async (trial) => {
      const id = await trial.createFriendImport(path);
      return trial.timeBaseline((db) => bareInsert(db, path, id));
    }, 0);
    report('ids: bare COPY and INSERT … SELECT', bare);
    await this.trial(async (trial) => {
      await trial.startFriendmap();
      const id = await trial.createFriendImport(path);
      const seconds = await trial.timeFriendImport(id, { insert: this.rows });
      report(
        'ids: friendmap',
        seconds,
        times(seconds, bare, 'bare SQL'),
        `${await trial.peakMegabytes()} MB`,
      );
      console.log(`  ${await trial.profile({ kind: 'friend_import', id })}`);
    }, 0);
  }

  async history(): Promise<void> {
    const path = await this.csv('usual', this.rows);
    await this.trial(async (trial) => {
      await trial.startFriendmap();
      const id = await trial.createJob(path);
      await trial.timeJob(id, usualOutcome(this.rows));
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
      const forgetting = ['forget', '--account', String(BIG_ACCOUNT), '--friend', friend.id];
      report(
        `forget, ${IMPORTS_KEPT} imports and one file kept`,
        (await timeCommand(trial.site, forgetting)).seconds,
      );
    });
  }

  private variation(what: string, path: string, outcome: object, rows = this.rows): Promise<void> {
    return this.trial(async (trial) => {
      await trial.startFriendmap();
      const id = await trial.createJob(path);
      const seconds = await trial.timeJob(id, outcome);
      await this.reportJob(
        what,
        trial,
        id,
        seconds,
        times((seconds * this.rows) / rows, this.seen.friendmap, 'the usual row'),
      );
    }, rows);
  }

  private async reportJob(
    what: string,
    trial: Trial,
    id: number,
    seconds: number,
    ratio?: string,
  ): Promise<void> {
    const peak = await trial.peakMegabytes();
    report(what, seconds, ratio, peak ? `${peak} MB` : undefined);
    console.log(`  ${await trial.profile({ kind: 'import', id })}`);
  }

  private async trial<T>(use: (trial: Trial) => Promise<T>, friends = this.rows): Promise<T> {
    const template = `friends_${friends}`;
    if (!this.seeded.has(friends)) await seedTemplate(this.servers.DATABASE_URL ?? '', template, friends);
    this.seeded.add(friends);
    return Trial.run(this.servers, template, use);
  }

  private async csv(kind: keyof typeof FILES, rows: number, friends = rows): Promise<string> {
    const path = join(this.dir, `${kind}-${rows}.csv`);
    await writeCsv(path, tableOf(kind, rows, friends));
    return path;
  }
}
