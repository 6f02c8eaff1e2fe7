// A server that is down is waited for. One that answers "no" has a wrong setting, which is named.

import { setTimeout as sleep } from 'node:timers/promises';
import { cmsColumns } from '../db/cms/columns.js';
import type { Database } from '../db/database.js';
import { pendingMigrations } from '../db/migrate.js';
import { isDenied } from '../db/sqlstate.js';
import { WrongSetting } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { asMissingNamespace, asWrongSetting } from '../runtime/refusals.js';
import type { Services } from '../runtime/services.js';
import { tryPublishing, withRabbit } from './queues.js';

const PATIENCE_MS = 3000;
const PAUSE_MS = 2000;

async function checkMigrated(db: Database): Promise<void> {
  const pending = await pendingMigrations(db).catch((error) => {
    const denied = 'DATABASE_URL names a role that may not use the schema friendmap: run "friendmap doctor"';
    throw asWrongSetting(error) ?? (isDenied(error) ? new WrongSetting(denied) : error);
  });
  if (pending.length > 0) throw new WrongSetting('The database is not up to date: run "friendmap migrate"');
}

export async function checkDatabase({ db, settings }: Services): Promise<void> {
  await checkMigrated(db);
  const columns = await cmsColumns(db, 'line_user');
  if (columns.length === 0) {
    throw new WrongSetting('CMS_SCHEMA has no line_user that this role may read: run "friendmap doctor"');
  }
  const isWritable = (field: string): boolean => columns.some(({ name, isText }) => name === field && isText);
  if (!settings.WRITABLE_FIELDS.every(isWritable)) {
    throw new WrongSetting(
      'WRITABLE_FIELDS holds a name that is no text column of line_user: run "friendmap doctor"',
    );
  }
}

function onlyIfWrongSetting(error: unknown): void {
  const wrong = asWrongSetting(error);
  if (wrong) throw wrong;
}

/** Storage that is down does not hold the start up: only the jobs that need it wait. */
export async function checkStorage({ storage, settings }: Services): Promise<void> {
  await storage.check(AbortSignal.timeout(PATIENCE_MS)).catch((error) => {
    if (settings.STORAGE_DIR)
      throw new WrongSetting('STORAGE_DIR must be a folder that can be read and written');
    onlyIfWrongSetting(error);
  });
}

/** For a process that starts whether or not its servers are up. */
function unlessServerIsDown(check: Promise<unknown>): Promise<unknown> {
  return Promise.race([check.catch(onlyIfWrongSetting), sleep(PATIENCE_MS, undefined, { ref: false })]);
}

export async function checkLogin({ db }: Services): Promise<void> {
  await unlessServerIsDown(db.run('select'));
}

/** The bridge can do without Postgres, at a price. */
export async function checkRecordOfStarts(services: Services): Promise<void> {
  if (services.settings.DATABASE_URL) await unlessServerIsDown(checkMigrated(services.db));
  else log.warn('Without DATABASE_URL, a start is lost if Temporal loses it before a worker has taken it up');
}

/** On a connection of its own: a RabbitMQ that is short of memory stops hearing whoever publishes. */
export async function checkRabbit({ settings }: Services): Promise<void> {
  await unlessServerIsDown(withRabbit(settings, tryPublishing));
}

export async function checkTemporal(services: Services): Promise<void> {
  await askTemporal(services, PATIENCE_MS).catch(onlyIfWrongSetting);
}

export async function askTemporal({ client: { temporal } }: Services, patienceMs: number): Promise<void> {
  const { namespace } = temporal.options;
  await temporal
    .withDeadline(Date.now() + patienceMs, () => temporal.workflowService.describeNamespace({ namespace }))
    .catch((error) => Promise.reject(asMissingNamespace(error) ?? error));
}

/** Outlasts an outage, but not a wrong setting. Gives undefined if the process is told to stop first. */
export async function untilItWorks<T>(
  server: string,
  stopping: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T | undefined> {
  while (!stopping.aborted) {
    try {
      return await attempt();
    } catch (err) {
      onlyIfWrongSetting(err);
      log.warn({ err }, `Waiting for ${server}`);
      await sleep(PAUSE_MS, undefined, { signal: stopping }).catch(() => {});
    }
  }
  return undefined;
}
