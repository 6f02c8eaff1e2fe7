import type { Command } from 'commander';
import { action, type Context } from '../../cli/action.js';
import { byOption, parseId } from '../../cli/flags.js';
import { follow } from '../../cli/follow.js';
import { figure } from '../../cli/format.js';
import { EXIT, remark } from '../../cli/output.js';
import { latestRun } from '../../db/runs/runs.js';
import { requireJob } from '../../operations/jobs.js';
import type { JobView } from '../../operations/views.js';
import { WrongCall } from '../../vocabulary/faults.js';
import type { UndoStats } from '../../vocabulary/reports.js';
import { words } from './cli-words.js';

import { importToUndo, startUndo } from './operations/undo.js';

function describeUndo({ restored, kept, cancelled, error }: UndoStats): string {
  const counts = words().counts(figure(restored), figure(kept));
  return cancelled || error
    ? words().stopped(counts, error ? `${error.message} ` : '')
    : words().undone(counts);
}

async function undo(
  { services, out }: Context,
  jobId: number,
  _: unknown,
  command: Command,
): Promise<number> {
  const { db } = services;
  const { force = false, language, by } = command.optsWithGlobals();
  const job = await requireJob(db, jobId);
  if (await importToUndo(db, job, { force })) {
    const ending = await follow(services, { kind: 'undo', id: jobId }, () =>
      startUndo(services, job, { force, language, requestedBy: by }),
    );
    if (ending.ending === 'failed' && !(await latestRun(db, { kind: 'undo', id: jobId }))?.error) {
      // Something came between this command's look and the worker's, and a second look names it.
      await importToUndo(db, await requireJob(db, jobId), { force });
      throw new WrongCall('not_started', { job: jobId, cause: ending.code });
    }
  } else {
    remark(words().undoneBefore(jobId));
  }
  const result = (await requireJob(db, jobId)).stats?.undo ?? { restored: 0, kept: 0 };
  out.result(result, [describeUndo(result)]);
  return result.cancelled || result.error ? EXIT.failed : EXIT.done;
}

export function addUndoCommand(program: Command): void {
  program
    .command('undo')
    .description('put back what a job changed, keeping later edits')
    .argument('<job>', "the job's id", parseId)
    .option('--force', 'even if a later job has given some of the same friends these targets')
    .addOption(byOption())
    .action(action(undo));
}

export function describeUndoOfJob({ status, stats, undo, progress }: JobView): Record<string, string[]> {
  const lines = [
    stats?.undo && describeUndo(stats.undo),
    undo.by && words().askedBy(undo.by),
    undo.state === 'partial' && !progress && words().inPart,
  ];
  return { undo: status === 'pending' ? [] : lines.flatMap((line) => line || []) };
}
