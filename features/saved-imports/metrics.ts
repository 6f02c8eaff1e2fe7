// Every worker reads these from Postgres by itself, so all show the same, and they go on while Temporal is away.

import { setTimeout as sleep } from 'node:timers/promises';
import { Runtime } from '@temporalio/worker';
import { log } from '../../runtime/log.js';
import type { Services } from '../../runtime/services.js';
import { lastGoodFile } from './db/gone-in.js';
import { heldJobs } from './db/queue.js';
import { listSavedImports } from './db/saved-imports.js';

const EVERY_MS = 15_000;

type Labels = { account: number; saved_import: string };

export async function keepSavedMetrics(
  { db: sql, settings }: Services,
  stopping: AbortSignal,
): Promise<void> {
  if (!settings.METRICS_PORT) return;
  const { metricMeter } = Runtime.instance();
  const held = metricMeter.createGauge(
    'friendmap_held_files',
    'int',
    undefined,
    'Files that wait for an answer',
  );
  const age = metricMeter.createGauge(
    'friendmap_last_good_file_age_seconds',
    'int',
    undefined,
    'Since the last file that went in and is not undone',
  );
  let shown = new Map<string, Labels>();

  async function measure(): Promise<void> {
    const present = new Map<string, Labels>();
    for (const { id, accountId, name, savedAt } of await listSavedImports(sql)) {
      const labels = { account: accountId, saved_import: name };
      const since = (await lastGoodFile(sql, id))?.wentInAt ?? savedAt;
      held.set((await heldJobs(sql, id)).length, labels);
      age.set(Math.max(0, Math.round((Date.now() - since.getTime()) / 1000)), labels);
      present.set(`${accountId} ${name}`, labels);
    }
    // A series cannot be taken away, and that of a removed saved import must raise no alert.
    for (const [key, labels] of shown) {
      if (!present.has(key)) for (const gauge of [held, age]) gauge.set(0, labels);
    }
    shown = present;
  }

  do await measure().catch((err) => log.warn({ err }, 'Could not measure the saved imports'));
  while (await sleep(EVERY_MS, true, { signal: stopping, ref: false }).catch(() => false));
}
