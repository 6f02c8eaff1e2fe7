// `friendmap start --again` and `--corrects` for a held file, which is checked anew before it goes in.

import type { Command } from 'commander';
import { type Context, takeOver } from '../../../cli/action.js';
import { type ImportFlags, startJob } from '../../../cli/commands/import.js';
import { givenOptions } from '../../../cli/option-flags.js';
import { requireJob } from '../../../operations/jobs.js';
import { startImport } from '../../../operations/start.js';
import { jobOptionsSchema } from '../../../vocabulary/spec.js';
import { fileOfJob } from '../db/files.js';
import { namesWayOn } from '../operations/added-before.js';
import { showOutcome } from './outcome.js';

export function addWaysOnToStart(program: Command): void {
  takeOver(program, 'start', (flags) => namesWayOn(flags) && !flags.dryRun, startEitherWay);
}

async function startEitherWay(
  context: Context,
  id: number,
  flags: ImportFlags,
  command: Command,
): Promise<number> {
  const { services } = context;
  const job = await requireJob(services.db, id);
  if (job.status !== 'pending' || !(await fileOfJob(services.db, id)))
    return startJob(context, id, flags, command);
  const { check, force, by: requestedBy } = flags;
  const options = givenOptions(command, jobOptionsSchema);
  await startImport(services, job, { options, check, force, requestedBy });
  return showOutcome(context, id);
}
