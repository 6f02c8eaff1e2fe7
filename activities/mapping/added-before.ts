// Keeps a file from being added again after it was saved anew or mended, when its bytes no longer tell.

import { cancellationSignal } from '@temporalio/activity';
import Big from 'big.js';
import { listAddedBefore } from '../../db/changes/added.js';
import type { Addition } from '../../db/changes/amounts.js';
import {
  additionsTo,
  listAmountsBefore,
  type OwnAmount,
  overlapsWith,
  readAmountsBefore,
} from '../../db/changes/amounts.js';
import { importsOfJob } from '../../db/changes/imports.js';
import { runOfOrigin } from '../../db/changes/related-imports.js';
import { getStaging } from '../../db/chunks/staging.js';
import { findJob } from '../../db/cms/jobs.js';
import type { Sql, Transaction } from '../../db/database.js';
import { stagedChunks } from '../../db/match/staged-rows.js';
import { isExpired, RETENTION_DAYS } from '../../db/runs/retention.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { resembles } from '../../rules/changes/resemblance.js';
import { addedTargets, addsWithoutIds, targetName } from '../../rules/plan/plan.js';
import { ChunkFriends } from '../../rules/rows/chunk-friends.js';
import type { RowReader } from '../../rules/rows/row-reader.js';
import type { Layout } from '../../rules/table.js';
import { partsOf } from '../../runtime/features.js';
import { JobError } from '../../vocabulary/faults.js';
import type { ChunkInHand } from './staged-job.js';

/** Sets the layout's `corrects`, for an error log or a mended copy. */
export async function placeInFamily(
  sql: Sql,
  run: Run,
  layout: Layout,
  { isLog, logOrigins }: { isLog: boolean; logOrigins: Set<string> },
): Promise<void> {
  const [origin] = logOrigins;
  if (origin) return noteOrigin(sql, run, layout, origin);
  const { again, corrects } = run.options;
  const [target] = addedTargets(planOf(run));
  if (isLog && target && !again && !corrects) throw new JobError('already_imported.no_notes', { target });
  await noteCorrection(sql, run, layout);
}

async function noteCorrection(sql: Sql, run: Run, layout: Layout): Promise<void> {
  const { corrects } = run.options;
  if (corrects === undefined) return;
  const [first, last] = await importsOfJob(sql, corrects).then((runs) => [runs[0], runs.at(-1)]);
  const job = await findJob(sql, corrects);
  if (job?.accountId !== run.accountId || corrects === run.jobId)
    throw new JobError('invalid_mapping.corrects', { job: corrects });
  if (last && addedTargets(planOf(run)).length > 0 && (await isExpired(sql, last.id)))
    throw new JobError('already_imported.expired', { job: corrects, days: RETENTION_DAYS });
  const earlier = first && (await getStaging(sql, first.id))?.layout;
  if (earlier) Object.assign(layout, { corrects: earlier.corrects ?? earlier.origin, isCorrection: true });
}

/** For an error log. That of a correction is a correction too, so that a row which was `already_added` stays so. */
async function noteOrigin(sql: Sql, run: Run, layout: Layout, origin: string): Promise<void> {
  const writer = await runOfOrigin(sql, run.accountId, origin);
  const earlier = writer && (await getStaging(sql, writer.id))?.layout;
  layout.corrects = earlier?.corrects ?? origin;
  if (earlier?.isCorrection) layout.isCorrection = true;
}

/** Lists the rows of these files, and the friends, that get nothing more. With `after`, see `listAddedBefore`. */
export async function listEarlierAdding(
  tx: Transaction,
  run: Run,
  layout: Layout,
  origins: string[],
  { after }: { after?: number } = {},
): Promise<{ additions: Addition[]; family?: string }> {
  const targets = addedTargets(planOf(run));
  if (targets.length === 0) return { additions: [] };
  await listAddedBefore(tx, run, targets, origins, after);

  const additions = await additionsTo(tx, run, targets);
  const family =
    additions.find(({ jobId }) => jobId === run.jobId)?.family ?? layout.corrects ?? layout.origin;
  // Where rows cannot be told by their numbers, friends are. The job's own earlier runs have told theirs.
  const related = additions.filter(
    (other) =>
      other.family === family && other.jobId !== run.jobId && (layout.isCorrection || other.isCorrection),
  );
  await listAmountsBefore(tx, run.id, related);
  return { additions, family };
}

/** Lists what is not to be added again, and refuses a file that looks like another job's. */
export async function compareWithEarlier(
  tx: Transaction,
  run: Run,
  reader: RowReader,
  logOrigins: Set<string>,
): Promise<void> {
  const { layout } = reader;
  const isLog = logOrigins.size > 0;
  // A copy's amounts are compared whole, also where it has the bytes of its original.
  const origins = layout.isCorrection && !isLog ? [] : [layout.origin, ...logOrigins];
  const { additions, family } = await listEarlierAdding(tx, run, layout, origins);

  const recent = additions.filter(({ isRecent }) => isRecent);
  if (isLog || run.options.again || recent.every((other) => other.family === family)) return;
  for (const hooks of partsOf('jobs')) if (await hooks.mayResemble?.(tx, run.jobId)) return;
  const alike = (await overlapsWith(tx, recent, ownAmounts(tx, run, reader))).filter(resembles);
  // A shop that gives the same stamps each day has many jobs that look like the one which it corrects.
  if (alike.some((other) => other.family === family) && layout.isCorrection) return;
  const newest = recent.findLast(
    (other) =>
      other.family !== family &&
      alike.some((overlap) => overlap.family === other.family && overlap.target === other.target),
  );
  const overlap = alike.find((each) => each.family === newest?.family && each.target === newest.target);
  if (!newest || !overlap) return;
  const job =
    additions.find((other) => other.family === newest.family && other.isRecent)?.jobId ?? newest.jobId;
  throw new JobError('already_imported.alike', { job, target: overlap.target, friends: overlap.shared });
}

async function* ownAmounts(tx: Transaction, run: Run, reader: RowReader): AsyncGenerator<OwnAmount[]> {
  const adding = [...reader.plan.mappings.entries()].filter(([, mapping]) => addsWithoutIds(mapping));
  for await (const chunk of stagedChunks(tx, run.id, cancellationSignal())) {
    const friends = new ChunkFriends(reader, run.options.duplicates ?? 'agree');
    for await (const page of chunk.pages()) for (const row of page) friends.take(row);
    yield friends.close().flatMap((id) =>
      adding.flatMap(([position, { target }]): OwnAmount[] => {
        const amount = new Big((friends.get(id)?.asked[position] as number | Big | undefined) ?? 0);
        return amount.eq(0) ? [] : [[id, targetName(target), amount.toFixed()]];
      }),
    );
  }
}

/** A friend to whom the corrected job has added gets nothing more, and is skipped if the amount now differs. */
export async function passOverCorrected(
  { tx, run, reader, requests, passesOver }: ChunkInHand,
  ids: string[],
): Promise<string[]> {
  if (!passesOver) return ids;
  const amountBefore = await readAmountsBefore(tx, run.id, ids);
  return ids.filter((id) => {
    const friend = requests.get(id);
    reader.plan.mappings.forEach((mapping, position) => {
      const amount = addsWithoutIds(mapping) ? amountBefore(id, targetName(mapping.target)) : undefined;
      if (amount !== undefined) friend?.passOver(position, amount);
    });
    return !friend?.objection;
  });
}
