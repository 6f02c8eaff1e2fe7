import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { type Subject, workflowId } from '../../vocabulary/runs.js';
import type { KeyInput } from '../../vocabulary/spec.js';
import type { Env, Friendmap } from '../site/processes.js';
import { Site } from '../site/site.js';
import { peakMegabytes } from './memory.js';
import { report } from './report.js';
import { BIG_ACCOUNT, MAPPINGS, UNIQUE_KEY } from './workload.js';

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** One measurement's own copy of the data, with a worker and a bridge that have done nothing yet. */
export class Trial {
  private worker: Friendmap | undefined;

  private constructor(readonly site: Site) {}

  static async run<T>(servers: Env, template: string, use: (trial: Trial) => Promise<T>): Promise<T> {
    const { CHUNK_SIZE, IMPORT_LANES, NODE_OPTIONS } = process.env;
    const site = await Site.create(servers, { CHUNK_SIZE, IMPORT_LANES, NODE_OPTIONS }, { template });
    try {
      await site.sql('checkpoint');
      return await use(new Trial(site));
    } finally {
      await site.close();
    }
  }

  async startFriendmap(workerSettings: Env = {}): Promise<void> {
    [this.worker] = await Promise.all([this.site.start('worker', workerSettings), this.site.start('bridge')]);
  }

  async timeBaseline(work: (db: pg.PoolClient) => Promise<void>): Promise<number> {
    const db = await this.site.pool.connect();
    return timed(() => work(db)).finally(() => db.release());
  }

  async createJob(
    path: string,
    {
      account = BIG_ACCOUNT,
      also,
      mappings = MAPPINGS,
    }: { account?: number; also?: KeyInput[]; mappings?: object[] } = {},
  ): Promise<number> {
    await this.site.putFile(basename(path), createReadStream(path));
    return this.value(
      `insert into import_mapping_job (line_oa_id, organization_id, file_name, file_path, unique_key, mappings)
       values ($1, 1, $2, $2, $3, $4) returning id`,
      [account, basename(path), { ...UNIQUE_KEY, also }, JSON.stringify(mappings)],
    );
  }

  /** Starts dry runs of as many copies of the job. */
  async startDryRuns(id: number, count: number): Promise<void> {
    const copies = await this.site.sql<{ id: number }>(
      `insert into import_mapping_job (line_oa_id, organization_id, file_name, file_path, unique_key, mappings)
       select line_oa_id, organization_id, file_name, file_path, unique_key, mappings
       from import_mapping_job, generate_series(1, $2) where id = $1 returning id`,
      [id, count],
    );
    for (const copy of copies) await this.site.client.startDryRun(Number(copy.id));
    await this.waitFor(`friendmap.run where kind = 'dry_run' having count(*) = ${count}`);
  }

  liveDryRuns(): Promise<number> {
    return this.value(
      `select count(*)::integer from friendmap.run where kind = 'dry_run' and state <> 'finished'`,
    );
  }

  async createFriendImport(path: string): Promise<number> {
    await this.site.putFile(basename(path), createReadStream(path));
    return this.value(
      `insert into line_user_import (line_oa_id, organization_id, title, file_name, file_path)
       values (${BIG_ACCOUNT}, 1, $1, $1, $1) returning id`,
      [basename(path)],
    );
  }

  /** From the message to the final status. Throws unless the job's stats hold `expected`. */
  async timeJob(id: number, expected: object, options?: object): Promise<number> {
    const seconds = await timed(async () => {
      await this.site.publish({ importMappingJobId: id, options });
      await this.waitFor(`import_mapping_job where id = ${id} and status > 'processing'`);
    });
    await this.expect(`import_mapping_job where id = ${id}`, 'stats', expected);
    return seconds;
  }

  async timeUndo(id: number, undo: object): Promise<number> {
    const seconds = await timed(async () => {
      await this.site.client.startUndo(id);
      await this.waitFor(`import_mapping_job where id = ${id} and stats ? 'undo'`);
    });
    await this.expect(`import_mapping_job where id = ${id}`, 'stats', { undo });
    return seconds;
  }

  async timeFriendImport(id: number, expected: object): Promise<number> {
    const seconds = await timed(async () => {
      await this.site.publish({ lineUserImportId: id });
      await this.waitFor(`line_user_import where id = ${id} and status > 'processing'`);
    });
    await this.expect(`line_user_import where id = ${id}`, 'summary_stats', expected);
    return seconds;
  }

  private async waitFor(rows: string): Promise<void> {
    const start = performance.now();
    while ((await this.site.sql(`select from ${rows}`)).length === 0) {
      // Asking takes time from what is measured, so the error is held to about half a percent, not less.
      await sleep(Math.max(15, (performance.now() - start) / 200));
    }
  }

  /** Prints a job's time with the worker's memory, and where the time went. */
  async report(what: string, subject: Subject, seconds: number, ratio?: string): Promise<void> {
    const peak = await peakMegabytes(this.worker?.process.pid);
    report(what, seconds, ratio, peak ? `${peak} MB` : undefined);
    console.log(`  ${await this.profile(subject)}`);
  }

  /** When each step first began and last ended, from the workflow's history. */
  private async profile(subject: Subject): Promise<string> {
    await this.site.client.handle(subject).wait();
    const { events } = await this.site.client.temporal.workflow.getHandle(workflowId(subject)).fetchHistory();
    const spans = new Map<string, [number, number]>();
    let step = '';
    for (const { eventTime, activityTaskScheduledEventAttributes: scheduled, ...event } of events ?? []) {
      const at = Number(eventTime?.seconds) + Number(eventTime?.nanos) / 1e9;
      step = scheduled?.activityType?.name ?? step;
      if (scheduled || event.activityTaskCompletedEventAttributes)
        spans.set(step, [spans.get(step)?.[0] ?? at, at]);
    }
    return [...spans].map(([name, [from, to]]) => `${name} ${(to - from).toFixed(1)}`).join(', ');
  }

  tableMegabytes(table: string): Promise<number> {
    return this.value('select (pg_total_relation_size($1) / 1e6)::integer', [table]);
  }

  /** Equal when two ways have written the same values. */
  checksum(): Promise<string> {
    return this.value('select sum(hashtext(concat(id, firstname, email, custom_attribute))) from line_user');
  }

  private async value<T>(text: string, values?: unknown[]): Promise<T> {
    return Object.values((await this.site.sql(text, values))[0] ?? {})[0] as T;
  }

  private async expect(row: string, column: string, expected: object): Promise<void> {
    if (await this.value(`select ${column} @> $1 from ${row}`, [expected])) return;
    const found = await this.value(`select ${column}::text from ${row}`);
    throw new Error(`Expected ${JSON.stringify(expected)}, but found ${found}`);
  }
}
