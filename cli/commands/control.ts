import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Control, controlJob } from '../../operations/control.js';
import { requireJob } from '../../operations/jobs.js';
import { activityOf } from '../../operations/views.js';
import type { Services } from '../../runtime/services.js';
import { jobRunKinds, type RunKind } from '../../vocabulary/run-kinds.js';
import type { Activity } from '../../vocabulary/views.js';
import { action, type Context } from '../action.js';
import { parseId } from '../flags.js';
import { EXIT, remark } from '../output.js';
import { showJob } from '../show.js';
import { words } from '../words/index.js';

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
      .action(action((context, id: number) => controlAndShow(context, control, id)));
  }
}

async function controlAndShow(context: Context, control: Control, id: number): Promise<number> {
  const { services } = context;
  await controlJob(services, await requireJob(services.db, id), control);
  await untilInForce(services, control, id, jobRunKinds());
  await showJob(context, id);
  return EXIT.done;
}

/** Waits a few seconds for a worker to act on the request. */
export async function untilInForce(
  { db }: Services,
  control: Control,
  id: number,
  kinds: RunKind[],
): Promise<void> {
  const until = Date.now() + TAKE_HOLD_MS;
  while (!CONTROLS[control].hasTakenHold(await activityOf(db, id, kinds))) {
    if (Date.now() > until) {
      remark(words().recorded(control));
      break;
    }
    await sleep(200);
  }
}
