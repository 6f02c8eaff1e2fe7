import { hasAddedBefore } from '../../db/changes/added.js';
import { hasMemory } from '../../db/changes/memory.js';
import type { ChunkRef } from '../../db/chunks/chunks.js';
import { getStaging } from '../../db/chunks/staging.js';
import type { Decide, EditOutcome } from '../../db/cms/friend-edits.js';
import type { Sql, Transaction } from '../../db/database.js';
import type { ChunkRows } from '../../db/match/staged-rows.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { createSkip, type Skip } from '../../files/error-log/skip.js';
import { addedTargets, remembers } from '../../rules/plan/plan.js';
import type { ChunkFriends } from '../../rules/rows/chunk-friends.js';
import { RowReader } from '../../rules/rows/row-reader.js';
import type { Tally } from '../../rules/stats.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Screen } from './forgotten-rows.js';
import { loadScreen } from './forgotten-rows.js';

/** What all the chunks of an import or a dry run share. */
export interface StagedJob {
  run: Run;
  writes: boolean;
  reader: RowReader;
  skip: Skip;
  screen: Screen | undefined;
  adds: boolean;
  /** Some of what the file adds has been added before. */
  passesOver: boolean;
  /** It needs the memory, and an earlier run may have left some. */
  hasMemory: boolean;
  /** The lane's last chunk changed most of its friends, so the next locks them without a look first. */
  mostlyChanges: boolean;
  late?: LateRules;
}

/** For rows that go in after their import has ended. */
export interface LateRules {
  /** Once the rows are checked: what decides in place of `requests.decide`. */
  decider(chunk: ChunkInHand, ids: string[]): Promise<Decide>;
  record(chunk: ChunkInHand, outcome: EditOutcome): Promise<void>;
}

/** One chunk of it, inside that chunk's transaction. */
export interface ChunkInHand extends StagedJob {
  tx: Transaction;
  ref: ChunkRef;
  rows: ChunkRows;
  requests: ChunkFriends;
  tally: Tally;
}

export async function loadStagedJob(sql: Sql, run: Run): Promise<StagedJob> {
  const { layout, findings } = (await getStaging(sql, run.id)) ?? {};
  if (!layout || !findings) throw new TypeError(`Run ${run.id} is not staged`);
  const reader = new RowReader(planOf(run), layout, findings);
  const adds = addedTargets(reader.plan).length > 0;
  return {
    run,
    writes: RUN_KINDS[run.kind].writes,
    reader,
    skip: createSkip(reader),
    screen: await loadScreen(sql, run.accountId, reader),
    adds,
    passesOver: adds && (await hasAddedBefore(sql, run.id)),
    hasMemory: reader.plan.mappings.some(remembers) && (await hasMemory(sql, run)),
    mostlyChanges: false,
  };
}
