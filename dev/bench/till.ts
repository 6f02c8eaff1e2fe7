// What a marketer waits for most: from the upload of a till's export to its check's result.

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobDetails } from '../../vocabulary/views.js';
import { type Call, startWithApi } from './api.js';
import type { Bench } from './bench.js';
import { median, report, times } from './report.js';
import { timed } from './trial.js';
import { FURTHER_KEYS, MAPPINGS, UNIQUE_KEY, usualOutcome } from './workload.js';

const [FEW, MEMBERS, REPEATS] = [100, 30_000, 7];
const SPEC = { uniqueKey: { ...UNIQUE_KEY, also: FURTHER_KEYS }, mappings: MAPPINGS };

/** The page's calls. */
async function uploadAndCheck(call: Call, file: Buffer, rows: number): Promise<void> {
  const { id: uploadId } = await call<{ id: string }>('uploads', file);
  await call(`uploads/${uploadId}/preview`);
  let job = await call<JobDetails>('jobs', { uploadId, ...SPEC });
  await call(`jobs/${job.id}/dry-run`, {});
  do {
    await sleep(100);
    job = await call(`jobs/${job.id}`);
  } while (!job.check);
  if (job.validation?.willUpdate !== usualOutcome(rows).updated)
    throw new Error(`The check of ${rows} rows would update ${job.validation?.willUpdate}`);
}

export async function till(bench: Bench): Promise<void> {
  const fileOf = async (rows: number): Promise<Buffer> =>
    readFile(await bench.csv('threeKeys', rows, MEMBERS));
  const [small, large] = [await fileOf(FEW), await fileOf(MEMBERS)];
  await bench.trial(
    async (trial) => {
      const call = await startWithApi(trial);
      const [few, many]: [number[], number[]] = [[], []];
      while (few.length < REPEATS) {
        few.push(await timed(() => uploadAndCheck(call, small, FEW)));
        many.push(await timed(() => uploadAndCheck(call, large, MEMBERS)));
      }
      report(`upload and check ${FEW} rows by three keys`, median(few), `median of ${REPEATS}`);
      report(`upload and check ${MEMBERS}`, median(many), times(median(many), median(few), `${FEW} rows`));
    },
    { friends: MEMBERS, population: 'members' },
  );
}
