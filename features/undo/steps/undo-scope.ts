import { earlierAdditions, importsOfJob, laterImports } from '../../../db/changes/imports.js';
import type { Sql } from '../../../db/database.js';
import type { Run } from '../../../db/runs/runs.js';
import { beganAttributes, indexesIn, type OwedChange } from '../../../rules/changes/friend-change.js';
import { isCustom } from '../../../rules/changes/stored-values.js';
import type { Mapping, Plan } from '../../../rules/plan/plan.js';
import type { UndoneRuns } from '../db/undo-chunks.js';
import type { PastImport } from '../rules/undo-chain.js';

export interface UndoScope {
  accountId: number;
  mappings: Mapping[];
  undone: UndoneRuns;
  imports: Map<number, PastImport>;
  /** Other jobs' imports that the undo may have to correct, and which of its changes can reach them. */
  others: { runIds: number[]; reachedBy: (change: OwedChange) => boolean }[];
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
  const [first = undo] = own;
  const [earlier, later] = [await earlierAdditions(sql, first), await laterImports(sql, first)];

  const imports = new Map<number, PastImport>();
  for (const { id, jobId, plan } of [...earlier, ...own, ...later]) {
    const theirs = plan?.mappings ?? [];
    imports.set(id, {
      mappings: theirs,
      indexes: indexesIn(theirs, mappings),
      isBeingUndone: jobId === undo.jobId,
    });
  }
  const sharesTarget = ({ id }: Run): boolean =>
    imports.get(id)?.indexes.some((index) => index >= 0) === true;
  const sharesOnlyAttributes = (run: Run): boolean =>
    !sharesTarget(run) && run.plan?.mappings.some(isCustom) === true;
  const setsNumber = mappings.some(({ kind, mode }) => kind === 'number' && mode !== 'add');
  return {
    accountId: undo.accountId,
    mappings,
    undone: { all: idsOf(own), last },
    imports,
    others: [
      { runIds: idsOf(later.filter(sharesTarget)), reachedBy: () => true },
      { runIds: idsOf(later.filter(sharesOnlyAttributes)), reachedBy: beganAttributes },
      // Earlier additions matter only if this job overwrote the number, or a correction makes it count so.
      {
        runIds: idsOf(earlier.filter(sharesTarget)),
        reachedBy: ({ correction }) => setsNumber || Boolean(correction),
      },
    ],
  };
}

function idsOf(runs: Run[]): number[] {
  return runs.map(({ id }) => id);
}

function undoneRunId(undo: Run): number {
  if (undo.undoes === null) throw new TypeError(`Run ${undo.id} is no undo`);
  return undo.undoes;
}
