// Where one account's customers may be.

import type { Account } from '../../../db/cms/accounts.js';
import { BUILT_IN_KEYS } from '../../../rules/plan/targets.js';
import { type RunRecords, recordsOf } from '../../../runtime/features.js';
import type { Services } from '../../../runtime/services.js';
import { customKeysOf, jobFilesOf, type PastRun, runsOfAccount, uploadsOf } from '../db/account-runs.js';
import { Columns, type PlannedFile } from '../rules/columns.js';
import type { Person } from '../rules/person.js';
import type { LeftFile } from '../schemas.js';
import { type Log, logsOf } from './logs.js';

export type Stores = Pick<Services, 'db' | 'storage' | 'settings'>;

export interface KnownFile {
  path: string;
  kind: LeftFile['kind'] | 'upload';
  upload?: { id: string; fileName: string };
  /** Those that have read it. */
  runs: PastRun[];
}

export interface Scope extends Stores {
  account: Account;
  person: Person;
  signal: AbortSignal;
  /** The fields and attributes that say who a friend is. */
  keyFields: string[];
  runs: PastRun[];
  files: KnownFile[];
  logs: Log[];
}

export async function readScope(
  stores: Stores,
  account: Account,
  person: Person,
  signal: AbortSignal,
): Promise<Scope> {
  const { db, storage, settings } = stores;
  const runs = await runsOfAccount(db, account.id);
  const logs = await logsOf(stores, account, runs, signal);
  const asked = person.traces.map(({ field }) => field);
  const keyFields = [...new Set([...BUILT_IN_KEYS, ...(await customKeysOf(db, account.id)), ...asked])];

  const files = new Map<string, KnownFile>();
  const add = (kind: KnownFile['kind'], path: string | null, upload?: KnownFile['upload']): void => {
    if (path && !files.has(path)) files.set(path, { path, kind, upload, runs: [] });
  };
  for (const { path, ...upload } of await uploadsOf(db, account.id)) add('upload', path, upload);
  for (const { path } of await jobFilesOf(db, account.id)) add('cms', path);
  for (const run of runs) {
    add('cms', run.filePath);
    files.get(run.filePath ?? '')?.runs.push(run);
  }
  for (const [{ archives }, ids] of rowsByKind(runs))
    for (const path of (await archives?.(db, ids)) ?? []) add('archive', path);
  // A job may have read another's error log where it lay.
  for (const { path } of logs) files.delete(path ?? '');

  return {
    db,
    storage,
    settings,
    account,
    person,
    signal,
    keyFields,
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

/** A log names its columns in a header, also if its file had none. */
export function columnsFor({ runs, keyFields }: Scope, own: PastRun[], { isLog = false } = {}): Columns {
  const files = (some: PastRun[], hasHeader: boolean): PlannedFile[] =>
    some.flatMap(({ plan, options }) =>
      plan ? { plan, byLetter: options.headerRow === 0 && !hasHeader } : [],
    );
  return new Columns(files(own, isLog), files(runs, false), keyFields);
}
