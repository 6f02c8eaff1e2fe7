// Removes the person. Each step can be taken again, and none destroys what an earlier one goes by.

import { isDeepStrictEqual } from 'node:util';
import { dropFaultyRows } from '../../../db/reports/corrections.js';
import type { Run, RunError } from '../../../db/runs/runs.js';
import type { IdentityColumn } from '../../../rules/people/columns.js';
import type { Cell } from '../../../rules/table.js';
import { partsOf, recordsOf } from '../../../runtime/features.js';
import { isUploadPath } from '../../../storage/paths.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { subjectOf, workflowId } from '../../../vocabulary/runs.js';
import { headingsOfJobs } from '../db/account-runs.js';
import { countRemoved, savePerson } from '../db/forgettings.js';
import { markUploadForgotten } from '../db/marks.js';
import type { About } from '../db/reports.js';
import { dropFaultCounters, editReports } from '../db/reports.js';
import type { Heading } from '../rules/headings.js';
import { GONE, withoutHeadings } from '../rules/headings.js';
import { ownerOf, withoutKeys } from '../rules/row-owner.js';
import { scrub } from '../rules/scrub.js';
import type { Left } from '../schemas.js';
import { eraseChanges } from './changes.js';
import { whatIsLeft } from './left.js';
import type { LogFindings } from './log-search.js';
import { placeholdersInLogs, searchLog } from './log-search.js';
import type { Scope } from './scope.js';
import { columnFinderFor } from './scope.js';
import type { FileFindings } from './search-files.js';
import { isRecent, searchKnownFile } from './search-files.js';

/** Gives what it had to leave. */
export async function erase(scope: Scope): Promise<Left> {
  const { db, finder, forgettingId } = scope;
  const placeholders = await placeholdersInLogs(scope);
  for (const key of placeholders) key.shared = 'placeholder';
  if (placeholders.length > 0)
    await db.transaction((tx) => savePerson(tx, scope.account.id, forgettingId, finder.person));

  const files = new Map<string, FileFindings>();
  for (const file of scope.files.filter(isRecent)) files.set(file.path, await searchKnownFile(scope, file));
  const logs: LogFindings[] = [];
  for (const log of scope.logs) logs.push(...[(await searchLog(scope, log)) ?? []].flat());

  await eraseChanges(scope);
  await eraseFromReports(scope, files, logs);
  await eraseKeptRows(scope);
  for (const log of logs) await eraseFromLog(scope, log);
  for (const { path, upload } of scope.files) {
    if (!upload || !files.get(path)?.holdsThem) continue;
    await scope.storage.remove(path, scope.signal);
    await markUploadForgotten(db, upload.id);
    await countRemoved(db, forgettingId, 'uploads', 1);
  }
  return whatIsLeft(scope, files, logs);
}

async function eraseFromLog({ db, account, forgettingId }: Scope, findings: LogFindings): Promise<void> {
  const { log, judge, theirRows, mentionsThem } = findings;
  if (theirRows.size === 0 && !mentionsThem) return;
  await dropFaultyRows(db, account.id, findings.origins);
  let mentions = 0;
  await log.rewrite(judge.keptHeader, (row) => {
    if (theirRows.has(row.number)) return undefined;
    const kept = judge.without(row);
    if (kept !== row) mentions++;
    return kept;
  });
  await countRemoved(db, forgettingId, 'logRows', theirRows.size);
  await countRemoved(db, forgettingId, 'mentions', mentions);
}

/** Rows that a feature keeps, such as those that wait for their friend. They have matched nobody. */
async function eraseKeptRows(scope: Scope): Promise<void> {
  const { db, account, finder, forgettingId } = scope;
  const counts = { waitingRows: 0, mentions: 0 };
  const columnsByRun = new Map<number, IdentityColumn[]>();
  function edit(run: Run, header: string[], cells: Cell[]): Cell[] | undefined {
    const columns = columnsByRun.get(run.id) ?? columnFinderFor(scope, [run])(header);
    columnsByRun.set(run.id, columns);
    const isTheirs = ownerOf(finder, { cells, columns, reason: 'no_match' }) === 'theirs';
    const kept = isTheirs ? undefined : withoutKeys(finder, cells, columns);
    if (kept !== cells) counts[isTheirs ? 'waitingRows' : 'mentions']++;
    return kept;
  }
  for (const { editRows } of partsOf('personalData'))
    await editRows?.(db, account.id, (text) => finder.mayHold(text), edit);
  await countRemoved(db, forgettingId, 'waitingRows', counts.waitingRows);
  await countRemoved(db, forgettingId, 'mentions', counts.mentions);
}

async function eraseFromReports(
  scope: Scope,
  files: Map<string, FileFindings>,
  logs: LogFindings[],
): Promise<void> {
  const { db, account, finder, runs, settings, signal } = scope;
  const theirHeaders = new Map<number | null, Heading[]>();
  for (const [job, headings] of await headingsOfJobs(db, account.id)) {
    if (!headings.some(({ name, field }) => finder.isIn(name, field))) continue;
    theirHeaders.set(job, headings);
    await dropFaultCounters(db, job);
  }

  const languages = new Map(runs.map((run) => [run.filePath, run.options.language]));
  function without(value: unknown, { job, path }: About): unknown {
    signal.throwIfAborted();
    const file = files.get(path ?? '');
    const check = logs.find(
      ({ log }) => log.run.jobId === job && RUN_KINDS[log.run.kind].report === 'validation',
    );
    return scrub(withoutHeadings(value, theirHeaders.get(job) ?? []), finder, {
      isInFile: Boolean(file?.holdsThem),
      isFileGone: file ? Boolean(file.isGone) : isUploadPath(path ?? ''),
      cells: check?.cells ?? new Map(),
      mistyped: new Set(file?.mistyped),
      language: languages.get(path) ?? settings.MESSAGE_LANGUAGE,
    });
  }

  // A row that is no job's repeats the error of its last run.
  const others = runs.filter(({ kind }) => !RUN_KINDS[kind].ofJob);
  for (const run of new Map(others.map((run) => [workflowId(subjectOf(run)), run])).values()) {
    const error = without(run.error, { job: null, path: run.filePath }) as RunError | null;
    if (error && !isDeepStrictEqual(error, run.error))
      await recordsOf(run.kind).purgeRow(db, { ...run, error }, error.message);
  }
  for (const { upload } of scope.files) {
    if (!upload || !finder.isInName(upload.fileName)) continue;
    for (const { dropCopiesOf } of partsOf('personalData')) await dropCopiesOf?.(db, upload);
  }
  const name = (text: string): string => (finder.isInName(text) ? GONE : text);
  await countRemoved(
    db,
    scope.forgettingId,
    'reports',
    await editReports(db, account.id, { json: without, name }),
  );
}
