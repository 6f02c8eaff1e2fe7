import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { latestRun } from '../../db/runs/runs.js';
import { importToUndo } from '../../features/undo/operations/undo.js';
import { type Control, controlFriendImport, controlJob } from '../../operations/control.js';
import { requireFriendImport, requireJob } from '../../operations/jobs.js';
import { startUndo } from '../../operations/start.js';
import { activityOf, JOB_RUN_KINDS } from '../../operations/views.js';
import { WrongCall } from '../../vocabulary/faults.js';
import type { RunKind } from '../../vocabulary/run-kinds.js';
import type { Activity } from '../../vocabulary/views.js';
import { action, type Context } from '../action.js';
import { describeUndo } from '../describe.js';
import { byOption, friendsOption, parseId } from '../flags.js';
import { follow } from '../follow.js';
import { EXIT, remark } from '../output.js';
import { showFriendImport, showJob } from '../show.js';

const CONTROLS: Record<Control, { help: string; hasTakenHold(activity: Activity | null): boolean }> = {
  pause: {
    help: 'hold a job within a few seconds; it keeps its place in line',
    hasTakenHold: (activity) => !activity || activity.phase === 'paused',
  },
  resume: { help: 'let a paused job go on', hasTakenHold: (activity) => activity?.phase !== 'paused' },
  cancel: {
    help: 'stop a job; what it has written stays until an undo',
    hasTakenHold: (activity) => !activity,
  },
};

const TAKE_HOLD_MS = 10_000;

export function addControlCommands(program: Command): void {
  for (const control of Object.keys(CONTROLS) as Control[]) {
    program
      .command(control)
      .description(CONTROLS[control].help)
      .argument('<job>', "the job's id", parseId)
      .addOption(friendsOption())
      .action(
        action((context, id: number, flags: { friends?: boolean }) => steer(context, control, id, flags)),
      );
  }

  program
    .command('undo')
    .description('put back what a job changed, keeping later edits')
    .argument('<job>', "the job's id", parseId)
    .option('--force', 'even if a later job has given some of the same friends these targets')
    .addOption(byOption())
    .action(action(undo));
}

async function steer(
  context: Context,
  control: Control,
  id: number,
  { friends }: { friends?: boolean },
): Promise<number> {
  const { services } = context;
  const { db } = services;
  if (friends) await controlFriendImport(services, await requireFriendImport(db, id), control);
  else await controlJob(services, await requireJob(db, id), control);

  const kinds: RunKind[] = friends ? ['friend_import'] : JOB_RUN_KINDS;
  const until = Date.now() + TAKE_HOLD_MS;
  while (!CONTROLS[control].hasTakenHold(await activityOf(db, id, kinds))) {
    if (Date.now() > until) {
      remark(`The ${control} is recorded, and takes hold as soon as a worker acts on it.`);
      break;
    }
    await sleep(200);
  }
  await (friends ? showFriendImport(context, id) : showJob(context, id));
  return EXIT.done;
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
    remark(`Job ${jobId} was undone before, so nothing changes.`);
  }
  const result = (await requireJob(db, jobId)).stats?.undo ?? { restored: 0, kept: 0 };
  out.result(result, describeUndo(result));
  return result.cancelled || result.error ? EXIT.failed : EXIT.done;
}
