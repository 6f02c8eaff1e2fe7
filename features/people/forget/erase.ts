// Removes what the search found. Each step can be taken again, and none destroys what an earlier one goes by.

import { isDeepStrictEqual } from 'node:util';
import { getStaging } from '../../../db/chunks/staging.js';
import type { RunError } from '../../../db/runs/runs.js';
import { removeUpload } from '../../../operations/uploads.js';
import { cleanText } from '../../../rules/text.js';
import { recordsOf } from '../../../runtime/features.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { subjectOf, workflowId } from '../../../vocabulary/runs.js';
import { countRemoved } from '../db/forgettings.js';
import { type About, dropFaultCounters, dropFindings, editReports } from '../db/reports.js';
import { LogRows } from '../rules/log-rows.js';
import { type JobFindings, scrub } from '../rules/scrub.js';
import { eraseChanges } from './changes.js';
import type { Log } from './logs.js';
import { columnsFor, type Scope } from './scope.js';
import type { SearchResult } from './search.js';
import { holdsPerson } from './search-files.js';

interface LogFindings {
  log: Log;
  judge: LogRows;
  theirRows: Set<number>;
  /** How many of their rows have each cell. */
  cells: Map<string, number>;
  sharedRows: number;
  mentionsThem: boolean;
}

/** Gives the number of log rows that stay because they may be someone else's. */
export async function erase(scope: Scope, id: number, search: SearchResult): Promise<number> {
  const logs: LogFindings[] = [];
  for (const log of scope.logs) {
    const findings = await readLog(scope, log);
    if (findings) logs.push(findings);
  }
  await eraseChanges(scope, id, search.citing);
  await eraseFromReports(scope, id, search, logs);
  for (const log of logs) await eraseFromLog(scope, id, log);

  for (const { path, upload } of scope.files) {
    const findings = search.files.get(path);
    if (!upload || !(holdsPerson(findings) || findings?.isUnreadable)) continue;
    scope.signal.throwIfAborted();
    await removeUpload(scope, { ...upload, path, accountId: scope.account.id });
    await countRemoved(scope.db, id, holdsPerson(findings) ? 'uploads' : 'unreadableUploads', 1);
  }
  return logs.reduce((sum, { sharedRows }) => sum + sharedRows, 0);
}

async function readLog(scope: Scope, log: Log): Promise<LogFindings | undefined> {
  const { header, batches } = (await log.open()) ?? {};
  if (!header || !batches) return undefined;
  const columns = columnsFor(scope, [log.run], { isLog: true });
  const judge = new LogRows(scope.person, columns, header, log.run.options.language);
  const [theirRows, cells] = [new Set<number>(), new Map<string, number>()];
  const findings = { log, judge, theirRows, cells, sharedRows: 0, mentionsThem: judge.isHeaderTheirs };
  for await (const rows of batches) {
    for (const row of rows) {
      const owner = judge.ownerOf(row);
      if (owner === 'shared') findings.sharedRows++;
      if (owner !== 'theirs') {
        findings.mentionsThem ||= judge.without(row, theirRows) !== row;
        continue;
      }
      theirRows.add(row.number);
      for (const cell of row.cells.map(cleanText)) cells.set(cell, (cells.get(cell) ?? 0) + 1);
    }
  }
  return findings;
}

async function eraseFromLog({ db }: Scope, id: number, findings: LogFindings): Promise<void> {
  const { log, judge, theirRows, mentionsThem } = findings;
  if (theirRows.size === 0 && !mentionsThem) return;
  let mentions = 0;
  await log.rewrite(judge.keptHeader, (row) => {
    if (theirRows.has(row.number)) return undefined;
    const kept = judge.without(row, theirRows);
    if (kept !== row) mentions++;
    return kept;
  });
  if (log.path === undefined) await dropFindings(db, log.run.id);
  await countRemoved(db, id, 'logRows', theirRows.size);
  await countRemoved(db, id, 'mentions', mentions);
}

async function eraseFromReports(
  scope: Scope,
  id: number,
  { files }: SearchResult,
  logs: LogFindings[],
): Promise<void> {
  const { db, account, person, keyFields, runs, settings, signal } = scope;
  const jobs = new Map<number | null, JobFindings>();
  function findingsOf(jobId: number): JobFindings {
    const findings = jobs.get(jobId) ?? { header: [], cells: new Map() };
    jobs.set(jobId, findings);
    return findings;
  }
  for (const { log, cells } of logs) {
    if (RUN_KINDS[log.run.kind].report === 'validation' && cells.size > 0)
      findingsOf(log.run.jobId).cells = cells;
  }
  for (const run of runs) {
    const header = (await getStaging(db, run.id))?.layout?.header;
    if (!header?.some((text) => person.isIn(text))) continue;
    findingsOf(run.jobId).header.push(...header);
    await dropFaultCounters(db, run.id);
  }

  const languages = new Map(runs.map((run) => [run.filePath, run.options.language]));
  function without(value: unknown, { job, path }: About): unknown {
    signal.throwIfAborted();
    const findings = files.get(path ?? '');
    const isInFile = holdsPerson(findings) || findings?.isUnreadable === true;
    const language = languages.get(path) ?? settings.MESSAGE_LANGUAGE;
    return scrub(value, {
      person,
      keyFields,
      language,
      isInFile,
      isFileGone: findings?.isGone,
      job: jobs.get(job),
    });
  }

  // A row that is no job's repeats the error of its last run.
  const others = runs.filter(({ kind }) => !RUN_KINDS[kind].ofJob);
  for (const run of new Map(others.map((run) => [workflowId(subjectOf(run)), run])).values()) {
    const error = without(run.error, { job: null, path: run.filePath }) as RunError | null;
    if (error && !isDeepStrictEqual(error, run.error))
      await recordsOf(run.kind).purgeRow(db, { ...run, error }, error.message);
  }
  await countRemoved(db, id, 'reports', await editReports(db, account.id, without));
}
