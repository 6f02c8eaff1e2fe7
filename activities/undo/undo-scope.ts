import type { Sql } from '../../db/database.js';
import { importsOfJob, laterImports } from '../../db/runs/history.js';
import { type Run, undoneRunId } from '../../db/runs/runs.js';
import type { UndoneRuns } from '../../db/runs/undo-chunks.js';
import type { Mapping, Plan } from '../../rules/plan.js';
import { indexesIn, type PastImport } from '../../rules/undo.js';

/** The imports that an undo takes back, and the later ones that it may have to correct. */
export interface UndoScope {
  accountId: number;
  mappings: Mapping[];
  undone: UndoneRuns;
  imports: Map<number, PastImport>;
  /** Later imports that map one of the undo's targets. */
  sameTarget: number[];
  /** Later imports that share no more than `custom_attribute` itself. */
  otherAttributes: number[];
}

/** The last plan of the job's runs, with any target that only an earlier run mapped. */
export async function planToUndo(sql: Sql, jobId: number): Promise<Plan | undefined> {
  const [last, ...earlier] = (await importsOfJob(sql, jobId)).flatMap(({ plan }) => plan ?? []).reverse();
  for (const { mappings } of earlier) {
    const indexes = indexesIn(last?.mappings ?? [], mappings);
    last?.mappings.push(...mappings.filter((_, index) => indexes[index] === -1));
  }
  return last;
}

export async function readUndoScope(sql: Sql, undo: Run): Promise<UndoScope> {
  const last = undoneRunId(undo);
  const mappings = undo.plan?.mappings ?? [];
  const own = (await importsOfJob(sql, undo.jobId)).filter(({ id }) => id <= last);
  const later = own[0] ? await laterImports(sql, own[0]) : [];
  const scope: UndoScope = {
    accountId: undo.accountId,
    mappings,
    undone: { all: own.map(({ id }) => id), last },
    imports: new Map(),
    sameTarget: [],
    otherAttributes: [],
  };
  for (const { id, jobId, plan } of [...own, ...later]) {
    const theirs = plan?.mappings ?? [];
    const [indexes, isBeingUndone] = [indexesIn(theirs, mappings), jobId === undo.jobId];
    scope.imports.set(id, { mappings: theirs, indexes, isBeingUndone });
    if (isBeingUndone) continue;
    if (indexes.some((index) => index >= 0)) scope.sameTarget.push(id);
    else if (theirs.some(({ target }) => target.store === 'custom')) scope.otherAttributes.push(id);
  }
  return scope;
}
