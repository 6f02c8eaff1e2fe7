import { entriesOfRuns } from '../../../db/changes/memory.js';
import { readCatalog } from '../../../db/cms/accounts.js';
import type { Run } from '../../../db/runs/runs.js';
import { isSame } from '../../../rules/changes/stored-values.js';
import { countsById } from '../../../rules/plan/plan.js';
import type { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { fileNamesOf, runsById } from '../db/account-runs.js';
import { readPeople } from '../db/friends.js';
import { changesOfFriend } from '../db/kept-changes.js';
import { asJson, changedCells } from '../rules/changed-cells.js';
import type { History, HistoryEntry, Who } from '../schemas.js';
import { resolveWho } from './find.js';

const ORDERS_SHOWN = 100;

/** It holds changes that were made after their import had ended. */
function isLate({ kind }: Run): boolean {
  return kind !== 'import' && RUN_KINDS[kind].imports === true;
}

/** What imports and undos have changed of one friend, as far as that is still kept. */
export async function historyOf(
  services: Pick<Services, 'db' | 'settings'>,
  accountId: number,
  who: Who,
): Promise<History> {
  const { db } = services;
  const { friend: id } = await resolveWho(services, accountId, who);
  if (id === undefined) throw new WrongCall('friend_not_found');

  const changes = await changesOfFriend(db, accountId, id);
  const runs = await runsById(
    db,
    changes.map(({ runId }) => runId),
  );
  const fileNames = await fileNamesOf(
    db,
    accountId,
    runs.map(({ jobId }) => jobId),
  );
  const { attributes } = await readCatalog(db, accountId, []);
  const labels = new Map(attributes.map(({ key, label }) => [`custom.${key}`, label]));

  const memory = await entriesOfRuns(
    db,
    [id],
    runs.map((run) => run.id),
  );
  function ordersOf(runId: number, target: string): HistoryEntry['orders'] {
    const { entries = [] } = memory.find((own) => own.runId === runId && own.target === target) ?? {};
    return entries
      .filter(({ amount, was }) => !amount.eq(was))
      .slice(0, ORDERS_SHOWN)
      .map(({ id, amount, was }) => ({
        id: id.replaceAll('\t', ' / '),
        from: was.toNumber(),
        to: amount.toNumber(),
      }));
  }

  const items = changes.flatMap((change) => {
    const run = runs.find(({ id }) => id === change.runId);
    if (!run?.plan) return [];
    return changedCells(run.plan.mappings, change)
      .filter(({ mapping, from, to }) => !isSame(mapping, from, to))
      .map(
        ({ mapping, target, from, to }): HistoryEntry => ({
          job: run.jobId,
          kind: run.undoes === null ? 'import' : 'undo',
          ...(isLate(run) && { late: true }),
          at: (isLate(run) ? change.writtenAt : run.finishedAt) ?? run.beganAt,
          by: run.requestedBy,
          fileName: fileNames.get(run.jobId) ?? null,
          target,
          label: labels.get(target) ?? null,
          from: asJson(mapping, from),
          to: asJson(mapping, to),
          ...(countsById(mapping) && run.undoes === null && { orders: ordersOf(run.id, target) }),
        }),
      );
  });
  return { friend: (await readPeople(db, accountId, [id]))[0]?.friend ?? null, items };
}
