// Where one account's customers may be.

import { cancellationSignal } from '@temporalio/activity';
import type { Dependencies } from '../../../activities/run/dependencies.js';
import type { Account } from '../../../db/cms/accounts.js';
import { getAccount } from '../../../db/cms/accounts.js';
import { endOfRetention } from '../../../db/runs/retention.js';
import type { Run } from '../../../db/runs/runs.js';
import type { Upload } from '../../../db/uploads.js';
import { localeOf } from '../../../operations/plan.js';
import type { IdentityColumn } from '../../../rules/people/columns.js';
import { createColumnFinder } from '../../../rules/people/columns.js';
import { KeyReader } from '../../../rules/people/keys.js';
import type { Plan } from '../../../rules/plan/plan.js';
import { keyField, keysOf } from '../../../rules/plan/plan.js';
import { BUILT_IN_KEYS } from '../../../rules/plan/targets.js';
import type { RunRecords } from '../../../runtime/features.js';
import { recordsOf } from '../../../runtime/features.js';
import type { Services } from '../../../runtime/services.js';
import { isUploadPath } from '../../../storage/paths.js';
import { isoDay } from '../../../vocabulary/iso-day.js';
import type { PastRun } from '../db/account-runs.js';
import { jobFilesOf, runsOfAccount, uploadsOf } from '../db/account-runs.js';
import { readPerson } from '../db/forgettings.js';
import { Finder } from '../rules/finder.js';
import type { LeftFile } from '../schemas.js';
import type { Log } from './logs.js';
import { logsOf } from './logs.js';

export interface KnownFile {
  path: string;
  kind: LeftFile['kind'] | 'upload';
  upload?: Upload & { uploadedAt: Date };
  /** The job whose file it is. */
  job?: number;
  /** Those that have read it. */
  runs: PastRun[];
}

export interface Scope extends Pick<Services, 'db' | 'storage' | 'settings'> {
  forgettingId: number;
  account: Account;
  finder: Finder;
  signal: AbortSignal;
  runs: PastRun[];
  files: KnownFile[];
  logs: Log[];
}

/** Undefined once the forgetting has finished, or has waited so long that all it could find has expired. */
export async function readScope(deps: Dependencies, { jobId, accountId }: Run): Promise<Scope | undefined> {
  const { db, storage, settings } = deps;
  const person = await readPerson(db, jobId);
  if (!person) return undefined;
  const [account, signal] = [await getAccount(db, accountId), cancellationSignal()];
  const runs = await runsOfAccount(db, accountId);
  const logs = await logsOf(deps, account, runs, signal);

  const files = new Map<string, KnownFile>();
  function add(kind: KnownFile['kind'], path: string | null, more?: Partial<KnownFile>): void {
    // An upload that has no row any more is gone.
    if (path?.includes('/') && (kind === 'upload' || files.has(path) || !isUploadPath(path)))
      files.set(path, { path, kind, runs: [], ...more, ...files.get(path) });
  }
  for (const upload of await uploadsOf(db, accountId)) add('upload', upload.path, { upload });
  for (const { path, jobId: job } of await jobFilesOf(db, accountId)) add('cms', path, { job });
  for (const run of runs) {
    add('cms', run.filePath);
    files.get(run.filePath ?? '')?.runs.push(run);
  }
  for (const [{ archives }, ids] of rowsByKind(runs))
    for (const path of (await archives?.(db, ids)) ?? []) add('archive', path);
  // A job may have read another's error log where it lay.
  for (const { path } of logs) files.delete(path ?? '');

  const finder = new Finder(person, new KeyReader(localeOf(settings)));
  return {
    db,
    storage,
    settings,
    forgettingId: jobId,
    account,
    finder,
    signal,
    runs,
    files: [...files.values()],
    logs,
  };
}

/** The ids of the CMS's rows, for each kind that has run. friendmap may have no right on another kind's table. */
export function rowsByKind(runs: PastRun[]): [RunRecords, number[]][] {
  return [...new Set(runs.map(({ kind }) => kind))].map((kind) => [
    recordsOf(kind),
    [...new Set(runs.flatMap((run) => (run.kind === kind ? run.jobId : [])))],
  ]);
}

/** Gives the identifying columns under a header, for a table that these runs have read. */
export function columnFinderFor({ runs, finder }: Scope, own: Run[]): (header: string[]) => IdentityColumn[] {
  const plansOf = (some: Run[]): Plan[] => some.flatMap(({ plan }) => plan ?? []);
  const fields = [
    ...plansOf(own).flatMap(keysOf).map(keyField),
    ...finder.person.keys.map(({ field }) => field),
  ];
  return createColumnFinder({
    own: plansOf(own),
    // Without a header, a column goes by its letter, which says nothing of another file.
    others: plansOf(runs.filter(({ options }) => options.headerRow !== 0)),
    customKeys: fields.filter((field) => !BUILT_IN_KEYS.includes(field)),
  });
}

/** The day on which something of this date is deleted anyway. */
export function expiryOf({ settings }: Scope, since: Date): string {
  return isoDay(endOfRetention(since), settings.TIME_ZONE);
}
