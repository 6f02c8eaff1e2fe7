// Reads the account's error logs for the person, and changes none.

import { RowList } from '../../../db/reports/corrections.js';
import { NotesFormat } from '../../../files/error-log/notes.js';
import { keyOf, nameOf } from '../../../rules/people/keys.js';
import type { SkippedRow } from '../../../rules/rows/skipped-row.js';
import { cleanText } from '../../../rules/text.js';
import { LogRows } from '../rules/log-rows.js';
import type { PersonKey } from '../rules/person.js';
import { LARGEST_FAMILY } from '../rules/person.js';
import { keysOfRow } from '../rules/row-owner.js';
import type { Log } from './logs.js';
import type { Scope } from './scope.js';
import { columnFinderFor } from './scope.js';

export interface LogFindings {
  log: Log;
  judge: LogRows;
  theirRows: Set<number>;
  /** Where those first came from. */
  origins: RowList;
  /** How many of their rows have each cell. */
  cells: Map<string, number>;
  sharedRows: number;
  damagedRows: number;
  mentionsThem: boolean;
}

async function openLog(
  scope: Scope,
  log: Log,
): Promise<{ judge: LogRows; header: string[]; rows: AsyncIterable<SkippedRow> } | undefined> {
  const opened = await log.open();
  if (!opened) return undefined;
  const { header, batches } = opened;
  async function* rows(): AsyncGenerator<SkippedRow> {
    for await (const batch of batches) yield* batch;
  }
  const columns = columnFinderFor(scope, [log.run])(header);
  return {
    judge: new LogRows(scope.finder, columns, header, log.run.options.language),
    header,
    rows: rows(),
  };
}

/**
 * A till may put the shop's own number on every row that has none. Though only one friend has such a key, it is nobody's:
 * more people's rows give it, each beside a key of their own, than a family has.
 */
export async function placeholdersInLogs(scope: Scope): Promise<PersonKey[]> {
  const beside = new Map<PersonKey, Set<string>>();
  for (const log of scope.logs) {
    const opened = await openLog(scope, log);
    for await (const row of opened?.rows ?? []) {
      if (!opened?.judge.mayHold(row)) continue;
      const { own, others } = keysOfRow(scope.finder, { ...row, columns: opened.judge.columns });
      const [only, second] = own;
      if (!only || second || others.length === 0) continue;
      const people = beside.get(only.key) ?? new Set();
      if (people.size <= LARGEST_FAMILY) beside.set(only.key, people.add(others.map(nameOf).join()));
    }
  }
  return [...beside].flatMap(([key, people]) =>
    people.size > LARGEST_FAMILY && keyOf(key.field).kind !== 'exact' ? key : [],
  );
}

export async function searchLog(scope: Scope, log: Log): Promise<LogFindings | undefined> {
  const opened = await openLog(scope, log);
  if (!opened) return undefined;
  const { judge, header, rows } = opened;
  const format = new NotesFormat(header);
  const [theirRows, cells] = [new Set<number>(), new Map<string, number>()];
  const findings = {
    log,
    judge,
    theirRows,
    origins: new RowList(),
    cells,
    sharedRows: 0,
    damagedRows: 0,
    mentionsThem: judge.isHeaderTheirs,
  };
  for await (const row of rows) {
    const owner = judge.ownerOf(row);
    if (owner === 'theirs') {
      theirRows.add(row.number);
      const { origin } = format.read(row.notes);
      if (origin) findings.origins.add(origin);
      for (const cell of row.cells.map(cleanText)) cells.set(cell, (cells.get(cell) ?? 0) + 1);
      continue;
    }
    if (owner === 'shared') findings.sharedRows++;
    else if (row.reason !== 'no_match' && judge.hasOnlyDamagedKeys(row)) findings.damagedRows++;
    findings.mentionsThem ||= judge.without(row) !== row;
  }
  return findings;
}
