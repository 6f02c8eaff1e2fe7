import { cancellationSignal } from '@temporalio/activity';
import { type EditOutcome, editFriends, rehearseEdits } from '../../db/cms/friend-edits.js';
import type { Transaction } from '../../db/database.js';
import { saveChangeSet } from '../../db/runs/change-sets.js';
import { type MatchedRow, matchedRows } from '../../db/runs/lookup.js';
import type { Run } from '../../db/runs/runs.js';
import { saveSkipped } from '../../db/runs/skipped.js';
import { errorLogLines } from '../../files/error-log/write.js';
import { canTake, changeOf, editFor, Request } from '../../rules/changes.js';
import type { Mapping } from '../../rules/plan.js';
import type { RowChecker } from '../../rules/row-check.js';
import { Tally } from '../../rules/stats.js';
import type { Row } from '../../rules/table.js';
import { Fault } from '../../vocabulary/faults.js';
import { previewEdits } from './preview-edits.js';

interface StagedJob {
  run: Run;
  mappings: Mapping[];
  header: string[];
  checker: RowChecker;
}

type Refusal = [why: Parameters<RowChecker['refuse']>[1], detail?: string];

/** Gives every row of the chunk its one outcome. A dry run differs only in that it neither locks nor writes. */
export async function importChunk(tx: Transaction, job: StagedJob, chunk: number): Promise<Tally> {
  const { run, mappings, checker } = job;
  const tally = new Tally();
  const requests = new Map<string, Request>();

  await skipRows(tx, job, chunk, tally, ({ number, cells, friends, friend }) => {
    const checked = checker.check(cells, friends);
    if (checked instanceof Fault) return checked;
    const request = requests.get(friend ?? '');
    if (request) request.add(mappings, number, checked);
    else if (friend) requests.set(friend, new Request(number, checked));
    return undefined;
  });

  const isDuplicate = (request?: Request): boolean =>
    run.options.duplicates === 'reject' && request?.rowCount !== 1;
  const outcome = await (run.kind === 'dry_run' ? rehearseEdits : editFriends)(
    tx,
    { accountId: run.accountId, targets: mappings.map(({ target }) => target) },
    [...requests.keys()].filter((id) => !isDuplicate(requests.get(id))),
    (friend) => editFor(mappings, friend, requests.get(friend.id)?.values ?? []),
  );
  if (run.kind === 'dry_run')
    await previewEdits(tx, run.id, mappings, { edits: outcome.edits, requests }, tally);
  else await saveChangeSet(tx, run.id, chunk, outcome.edits.map(changeOf));

  const refusals = refusalsOf(mappings, requests, outcome, isDuplicate);
  tally.add('updated', outcome.edits.length);
  tally.add('unchanged', requests.size - refusals.size - outcome.edits.length);
  for (const [id, { rowCount }] of requests) if (!refusals.has(id)) tally.add('merged', rowCount - 1);
  tally.add('processed', tally.get('updated') + tally.get('unchanged') + tally.get('merged'));

  if (refusals.size > 0) {
    // The rows are read again rather than kept, as one friend may have millions.
    await skipRows(tx, job, chunk, tally, ({ friend, cells }) => {
      const refusal = friend ? refusals.get(friend) : undefined;
      return refusal && !(checker.check(cells, 'one') instanceof Fault)
        ? checker.refuse(cells, ...refusal)
        : undefined;
    });
  }
  return tally;
}

/** Goes through the chunk, and counts and logs each row in which `judge` finds a fault. */
async function skipRows(
  tx: Transaction,
  { run, header }: StagedJob,
  chunk: number,
  tally: Tally,
  judge: (row: MatchedRow) => Fault | undefined,
): Promise<void> {
  function* faultsOf(
    page: Iterable<MatchedRow>,
    rowNumbers: number[],
  ): Generator<{ row: Row; fault: Fault }> {
    for (const row of page) {
      const fault = judge(row);
      if (!fault) continue;
      tally.add(fault.reason);
      rowNumbers.push(row.number);
      yield { row, fault };
    }
  }
  for await (const page of matchedRows(tx, run.id, chunk, cancellationSignal())) {
    const rowNumbers: number[] = [];
    const lines = errorLogLines(header, faultsOf(page, rowNumbers));
    tally.add('processed', lines.length);
    if (lines.length > 0) await saveSkipped(tx, run.id, rowNumbers, lines);
  }
}

/** The friends whose valid rows are skipped after all. */
function refusalsOf(
  mappings: Mapping[],
  requests: Map<string, Request>,
  { friends, edits, refused }: EditOutcome,
  isDuplicate: (request: Request) => boolean,
): Map<string, Refusal> {
  const refusals = new Map<string, Refusal>();
  if (edits.length === requests.size) return refusals;
  const stored = new Map(friends.map((friend) => [friend.id, friend]));
  for (const [id, request] of requests) {
    const friend = stored.get(id);
    if (isDuplicate(request)) refusals.set(id, ['duplicate']);
    else if (refused.has(id)) refusals.set(id, ['constraint', refused.get(id)]);
    else if (!friend) refusals.set(id, ['deleted']);
    else if (!canTake(mappings, friend, request.values)) refusals.set(id, ['not_object']);
  }
  return refusals;
}
