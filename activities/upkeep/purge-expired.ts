import { setErrorLogColumn } from '../../db/cms/jobs.js';
import { removeFromReport } from '../../db/cms/purge.js';
import type { Database, Transaction } from '../../db/database.js';
import { dropExpiredFixes } from '../../db/fixes.js';
import {
  logWasReplaced,
  markCleared,
  nextExpiredLogs,
  nextExpiredRuns,
  nextExpiredUploads,
  purgeRun,
  RETENTION_DAYS,
} from '../../db/runs/retention.js';
import { latestRun, type Run, setErrorLogPath } from '../../db/runs/runs.js';
import { deleteUpload } from '../../db/uploads.js';
import { partsOf, recordsOf } from '../../runtime/features.js';
import { log } from '../../runtime/log.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { subjectOf } from '../../vocabulary/runs.js';
import { message, say } from '../../words/index.js';
import type { Dependencies } from '../run/dependencies.js';

/** For each kind of thing. The next upkeep waits for this one, and takes up what is left. */
const TIME_TO_PURGE_MS = 15_000;
const TIME_TO_REMOVE_MS = 5000;

const ON_CMS_ROW = { settings: { lock_timeout: '1s' } };

/** Deletes friendmap's copies of personal data after their 30 days. The database goes first: storage may be down. */
export async function purgeExpired({ db, storage }: Pick<Dependencies, 'db' | 'storage'>): Promise<number> {
  const remove = (path: string): Promise<void> =>
    storage.remove(path, AbortSignal.timeout(TIME_TO_REMOVE_MS));

  const purged = await purgeEach(
    'runs',
    () => nextExpiredRuns(db),
    (run) => purgeData(db, run),
  );
  await dropExpiredFixes(db);
  for (const { purgeExpired } of partsOf('personalData')) await purgeExpired?.(db);
  await purgeEach(
    'error logs',
    () => nextExpiredLogs(db),
    async (run) => {
      if (!(await logWasReplaced(db, run))) {
        await remove(run.errorLogPath);
        await db.transaction((tx) => clearLogPath(tx, run), ON_CMS_ROW);
      }
      await setErrorLogPath(db, run.id, null);
    },
  );
  await purgeEach(
    'uploads',
    () => nextExpiredUploads(db),
    async (upload) => {
      await remove(upload.path);
      for (const { dropCopiesOf } of partsOf('personalData')) await dropCopiesOf?.(db, upload);
      await deleteUpload(db, upload.id);
    },
  );
  await storage.clearLeftovers?.().catch((err) => log.warn({ err }, 'Could not delete half-written files'));
  return purged;
}

/** Tries each item once, whatever becomes of the others, and counts those that went. */
async function purgeEach<Item extends { id: number | string }>(
  what: string,
  nextBatch: () => Promise<Item[]>,
  purge: (item: Item) => Promise<void>,
): Promise<number> {
  const until = Date.now() + TIME_TO_PURGE_MS;
  const tried = new Set<Item['id']>();
  const failures: unknown[] = [];
  while (Date.now() < until) {
    const items = (await nextBatch()).filter(({ id }) => !tried.has(id));
    if (items.length === 0) break;
    for (const item of items) {
      tried.add(item.id);
      await purge(item).catch((error) => failures.push(error));
    }
  }
  if (failures.length > 0)
    log.warn({ err: failures[0], count: failures.length }, `Could not purge some ${what}`);
  return tried.size - failures.length;
}

/** In two transactions, so that a row that the CMS will not let go of keeps nothing else alive. */
async function purgeData(db: Database, run: Run): Promise<void> {
  const fault = message('details_purged', { days: RETENTION_DAYS });
  const sentence = say(fault, run.options.language);
  const error = run.error && { code: run.error.code, message: sentence, fault };
  await db.transaction((tx) => purgeRun(tx, run, error), { settings: { statement_timeout: '0' } });
  for (const { runExpired } of partsOf('personalData')) await runExpired?.(db, run);
  await db.transaction(async (tx) => {
    // The row speaks of the job's latest run of this kind, and expires with that one.
    if ((await latestRun(tx, subjectOf(run)))?.id === run.id)
      await recordsOf(run.kind).purgeRow(tx, { ...run, error }, sentence);
    await markCleared(tx, run.id);
  }, ON_CMS_ROW);
}

async function clearLogPath(tx: Transaction, { kind, jobId }: Run): Promise<void> {
  const { report } = RUN_KINDS[kind];
  if (report) await removeFromReport(tx, jobId, report, ['error_log_path']);
  if (report === 'stats') await setErrorLogColumn(tx, jobId, null);
}
