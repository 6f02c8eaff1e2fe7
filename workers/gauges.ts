// Every worker and API reads these by itself, so all show the same, and an API shows them while no worker runs.

import { setTimeout as sleep } from 'node:timers/promises';
import type { MetricMeter } from '@temporalio/common';
import type { Sql } from '../db/database.js';
import { recentFailures } from '../db/runs/ages.js';
import { isWorkerPolling, withinTime } from '../operations/queued.js';
import { unfinishedJobs } from '../operations/unfinished.js';
import { partsOf } from '../runtime/features.js';
import { log } from '../runtime/log.js';
import type { Services } from '../runtime/services.js';

const EVERY_MS = 15_000;
const PATIENCE_MS = 10_000;

export interface Reading {
  name: string;
  help: string;
  labels: Record<string, string | number>;
  value: number;
}

export type Gauges = (sql: Sql) => Promise<Reading[]>;

const UP = { name: 'friendmap_up', help: '1 if Postgres or Temporal answers, or a worker polls' };
const UNFINISHED = { name: 'friendmap_unfinished_jobs', help: 'By what they wait for' };
const OLDEST = { name: 'friendmap_oldest_unfinished_job_age_seconds', help: 'Since it began' };
const FAILED = { name: 'friendmap_failed_jobs', help: 'In the last hour, by their error' };

const jobGauges: Gauges = async (sql) => {
  const jobs = await unfinishedJobs(sql);
  const readings: Reading[] = [];
  for (const reason of new Set(['nothing', ...jobs.map(({ waitsFor }) => waitsFor)])) {
    const ages = jobs.filter(({ waitsFor }) => waitsFor === reason).map(({ seconds }) => seconds);
    const labels = { waiting_for: reason };
    readings.push(
      { ...UNFINISHED, labels, value: ages.length },
      { ...OLDEST, labels, value: ages.reduce((a, b) => Math.max(a, b), 0) },
    );
  }
  for (const { count, ...labels } of await recentFailures(sql))
    readings.push({ ...FAILED, labels, value: count });
  return readings;
};

export async function keepGauges(
  services: Services,
  meter: MetricMeter,
  stopping: AbortSignal,
): Promise<void> {
  const show = ({ name, help, labels, value }: Reading): void =>
    meter.createGauge(name, 'int', undefined, help).set(Math.max(0, Math.round(value)), labels);
  let shown: Reading[] = [];
  do {
    const [readings, isPolling] = await Promise.all([
      readPostgres(services.db),
      withinTime(services.client, () => isWorkerPolling(services.client), PATIENCE_MS).catch(() => undefined),
    ]);
    if (readings) {
      // A series cannot be taken away, and one that is gone must raise no alert.
      const present = new Set(readings.map(seriesOf));
      for (const old of shown) if (!present.has(seriesOf(old))) show({ ...old, value: 0 });
      readings.forEach(show);
      shown = readings;
    }
    const parts = { postgres: readings !== undefined, temporal: isPolling !== undefined, worker: isPolling };
    for (const [part, isUp] of Object.entries(parts)) show({ ...UP, labels: { part }, value: isUp ? 1 : 0 });
  } while (await sleep(EVERY_MS, true, { signal: stopping, ref: false }).catch(() => false));
}

function seriesOf({ name, labels }: Reading): string {
  return JSON.stringify([name, labels]);
}

/** On one connection, which is dropped if Postgres does not answer in time. */
function readPostgres(db: Services['db']): Promise<Reading[] | undefined> {
  const readAll = async (sql: Sql): Promise<Reading[]> => {
    const readings = [];
    for (const read of [jobGauges, ...partsOf('gauges')]) readings.push(await read(sql));
    return readings.flat();
  };
  return db.transaction(readAll, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch((err) => {
    log.warn({ err }, 'Could not read the gauges');
    return undefined;
  });
}
