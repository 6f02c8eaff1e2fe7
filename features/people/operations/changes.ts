// Every cell that a job changed.

import { stringify } from 'csv-stringify/sync';
import { recordsIn, setsOfRun } from '../../../db/changes/change-sets.js';
import { importsOfJob } from '../../../db/changes/imports.js';
import { isUnfinished, type Job } from '../../../db/cms/jobs.js';
import type { Sql } from '../../../db/database.js';
import { RETENTION_DAYS } from '../../../db/runs/retention.js';
import { escapeFormula, FOR_SPREADSHEETS } from '../../../files/error-log/formulas.js';
import { listTargets } from '../../../operations/targets.js';
import type { Stored } from '../../../rules/changes/stored-values.js';
import { fromStored } from '../../../rules/changes/stored-values.js';
import type { Mapping } from '../../../rules/plan/plan.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { Language } from '../../../words/index.js';
import { LABELS } from '../../../words/labels/index.js';
import { type PastRun, runsById } from '../db/account-runs.js';
import { readPeople } from '../db/friends.js';
import { asText, type ChangedCell, changedCells } from '../rules/changed-cells.js';

export interface JobChange extends ChangedCell {
  friend: string;
  /** As the CMS has them now. */
  userId: string | null;
  name: string | null;
}

/** Refuses at once, or gives the changes a chunk at a time. An undo since makes no difference to them. */
export async function openChanges(sql: Sql, job: Job): Promise<AsyncGenerator<JobChange[]>> {
  const runs = await runsById(
    sql,
    (await importsOfJob(sql, job.id)).map(({ id }) => id),
  );
  if (isUnfinished(job) || runs.some(({ state }) => state !== 'finished'))
    throw new WrongCall('job_unfinished.changes', { job: job.id });
  if (runs.length === 0) throw new WrongCall('changes_unknown', { job: job.id });
  if (runs.every(({ isPurged }) => isPurged))
    throw new WrongCall('changes_expired', { job: job.id, days: RETENTION_DAYS });
  return changesOf(sql, runs);
}

async function* changesOf(sql: Sql, runs: PastRun[]): AsyncGenerator<JobChange[]> {
  for (const { id: runId, accountId, plan } of runs) {
    for await (const set of setsOfRun(sql, runId)) {
      const records = recordsIn(set);
      const people = await readPeople(
        sql,
        accountId,
        records.map(({ id }) => id),
      );
      const friends = new Map(people.map(({ friend }) => [friend.id, friend]));
      yield records.flatMap((record) => {
        const { userId = null, displayName: name = null } = friends.get(record.id) ?? {};
        return changedCells(plan?.mappings ?? [], record).map((cell) => ({
          friend: record.id,
          userId,
          name,
          ...cell,
        }));
      });
    }
  }
}

interface Wording {
  headings: string[];
  target(name: string): string;
  value(mapping: Mapping, stored: Stored): string;
}

const FOR_PROGRAMS: Wording = {
  headings: ['friend', 'user_id', 'name', 'target', 'from', 'to'],
  target: (name) => name,
  value: asText,
};

/** Targets go by their labels, and values are as a person would write them. */
export async function wordingIn(services: Services, accountId: number, language: Language): Promise<Wording> {
  const { changeHeadings, fields, booleans } = LABELS[language];
  const labels = new Map(
    (await listTargets(services, accountId)).targets.map(({ name, label }) => [name, label]),
  );
  return {
    headings: changeHeadings,
    target: (name) => fields[name] ?? (labels.get(name) || name.slice(name.indexOf('.') + 1)),
    value(mapping, stored) {
      const value = fromStored(mapping, stored);
      if (typeof value === 'boolean') return booleans[`${value}`];
      const isList = Array.isArray(value) && value.every((item) => typeof item === 'string');
      return isList ? value.join(', ') : asText(mapping, stored);
    },
  };
}

export async function* changesAsCsv(
  batches: AsyncIterable<JobChange[]>,
  words = FOR_PROGRAMS,
): AsyncGenerator<string> {
  yield stringify([words.headings], {
    ...FOR_SPREADSHEETS,
    bom: true,
  });
  for await (const changes of batches) {
    const records = changes.map(({ friend, userId, name, target, mapping, from, to }) =>
      // A spreadsheet may skip the spaces before a formula.
      [
        friend,
        userId ?? '',
        name ?? '',
        words.target(target),
        words.value(mapping, from),
        words.value(mapping, to),
      ].map((text) => (/^\s/.test(text) ? `'${text}` : escapeFormula(text))),
    );
    yield stringify(records, FOR_SPREADSHEETS);
  }
}
