// Every friend going out, through the command line, against Postgres writing the same columns by itself.

import { createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import copyStreams from 'pg-copy-streams';
import type { Site } from '../site/site.js';
import type { Bench } from './bench.js';
import { peakMegabytes } from './memory.js';
import { report, times } from './report.js';
import { BIG_ACCOUNT } from './workload.js';

const COPY = `copy (
  select user_id, display_name, firstname, lastname, mobile_no, email,
    custom_attribute ->> 'member', custom_attribute ->> 'points', custom_attribute ->> 'tier'
  from line_user where line_oa_id = ${BIG_ACCOUNT} order by id) to stdout (format csv, header)`;
const TICKS_A_SECOND = 100;

export async function exporting(bench: Bench): Promise<void> {
  const path = (name: string): string => join(bench.dir, name);
  await bench.trial(
    async (trial) => {
      const { site } = trial;
      // The first pass only brings the table into memory.
      await site.sql('select count(custom_attribute) from line_user');
      const copy = await trial.timeBaseline((db) =>
        pipeline(db.query(copyStreams.to(COPY)), createWriteStream(path('copy.csv'))),
      );
      report('COPY TO of the same columns', copy);
      for (const name of ['friends.csv', 'friends.xlsx', 'friends.txt']) {
        const { seconds, stdout, notes } = await watch(site, 'export', '--out', path(name));
        if (JSON.parse(stdout).friends !== bench.rows) throw new Error(`The export says ${stdout}`);
        const size = `a file of ${Math.round((await stat(path(name))).size / 1e6)} MB`;
        report(`export to ${name}`, seconds, times(seconds, copy, 'COPY TO'), notes, size);
      }
      const { seconds, notes } = await watch(site, 'coverage');
      report('coverage', seconds, notes);
    },
    { population: 'customers' },
  );
}

/** The time includes the start of the command. Its CPU time and peak memory are known only on Linux. */
async function watch(
  site: Site,
  ...args: string[]
): Promise<{ seconds: number; stdout: string; notes?: string }> {
  const start = performance.now();
  const command = site.spawn([...args, '--account', String(BIG_ACCOUNT), '--json']);
  const ended = command.exited.then((status) => ({ status }));
  const { pid } = command.process;
  let notes: string | undefined;
  while (!(await Promise.race([ended, sleep(50)]))) {
    const peak = await peakMegabytes(pid);
    const counters = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
    const [user, system] = counters.split(' ').slice(13, 15).map(Number);
    if (peak && user) notes = `${peak} MB; ${(user + (system ?? 0)) / TICKS_A_SECOND} s of CPU`;
  }
  if ((await ended).status !== 0) throw new Error(`friendmap ${args[0]} failed:\n${command.stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout: command.stdout, notes };
}
