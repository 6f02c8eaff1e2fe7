import type { FileHandle } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { readCatalog } from '../../db/cms/accounts.js';
import { isUnfinished, type Job } from '../../db/cms/jobs.js';
import { latestRun } from '../../db/runs/runs.js';
import { createJob } from '../../operations/create.js';
import { jobStarted, requireAccount, requireJob } from '../../operations/jobs.js';
import { earlierImportOf, presentOptions } from '../../operations/latest-check.js';
import { planFor } from '../../operations/plan.js';
import { withinTime } from '../../operations/queued.js';
import { startDryRun, startImport } from '../../operations/start.js';
import { uniqueKeyOf } from '../../rules/plan/make-plan.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { parseInput } from '../../vocabulary/input.js';
import { optionsToRun } from '../../vocabulary/options.js';
import { type JobOptions, jobOptionsSchema, type Spec, specSchema } from '../../vocabulary/spec.js';
import { action, type Context } from '../action.js';
import { accountOption, byOption, parseId } from '../flags.js';
import { follow } from '../follow.js';
import { withLocalFile } from '../local-file.js';
import {
  keysFrom,
  type MappingFlags,
  mappingsFrom,
  withMappingFlags,
  withSettings,
} from '../mapping-flags.js';
import { givenOptions, withOptionFlags } from '../option-flags.js';
import { remark } from '../output.js';
import { showJob, warnOfEarlierImport } from '../show.js';
import { readSpecFile } from '../spec-file.js';
import { words } from '../words/index.js';

export interface ImportFlags extends MappingFlags, RunFlags {
  account: number;
  spec?: string;
}

/** Gives the spec for a file that is not uploaded yet. */
export type ChooseSpec = (file: FileHandle, options: JobOptions) => Promise<Spec>;

interface RunFlags {
  dryRun?: boolean;
  check?: number;
  force?: boolean;
  by?: string;
}

const START_MS = 15_000;

export function addImportCommands(program: Command): void {
  const importing = program
    .command('import')
    .description("write a CSV or XLSX file's columns onto the friends that its rows match")
    .argument('<file>')
    .addOption(accountOption())
    .addOption(
      new Option('--spec <file>', 'the keys, mappings and options, as JSON').conflicts([
        'key',
        'map',
        'value',
      ]),
    );
  withRunFlags(withMappingFlags(importing)).action(
    action((context, path: string, flags: ImportFlags, command: Command) =>
      importLocalFile(context, path, command, async (_, options) => {
        const given = flags.spec
          ? await readSpecFile(flags.spec)
          : parseInput(
              specSchema,
              { uniqueKey: uniqueKeyOf(keysFrom(flags) ?? []), mappings: mappingsFrom(flags) },
              'flags',
            );
        return withFlags(context, given, flags, options);
      }),
    ),
  );

  const starting = program
    .command('start')
    .description('run a pending job, exactly as its last dry run checked it; a held job is released')
    .option('--force', 'release a held job although a later file has gone in')
    .argument('<job>', "the job's id", parseId)
    .addOption(
      new Option('--check <id>', 'run what this dry run checked').argParser(parseId).conflicts('dryRun'),
    );
  withRunFlags(starting).action(action(startJob));
}

function withRunFlags(command: Command): Command {
  return withOptionFlags(command, jobOptionsSchema)
    .option('--dry-run', 'check the whole file, and change no friend')
    .addOption(byOption());
}

/** The flags' options lie over the spec's own. */
export async function withFlags(
  { services }: Context,
  spec: Spec,
  flags: ImportFlags,
  given: JobOptions,
): Promise<Spec> {
  const catalog = await readCatalog(services.db, flags.account, services.settings.WRITABLE_FIELDS);
  const options = optionsToRun({ job: spec.options, given });
  return { uniqueKey: spec.uniqueKey, mappings: withSettings(spec.mappings, flags, catalog), options };
}

export async function importLocalFile(
  context: Context,
  path: string,
  command: Command,
  choose: ChooseSpec,
): Promise<number> {
  const { services } = context;
  services.need('db', 'storage');
  const flags = command.opts<ImportFlags>();
  const options = givenOptions(command, jobOptionsSchema);
  const { id } = await withLocalFile(path, async ({ file, upload }) => {
    const account = await requireAccount(services.db, flags.account);
    const spec = await choose(file, options);
    // A spec that will be refused is not worth an upload.
    await planFor(services, account.id, spec.uniqueKey, spec.mappings);
    return createJob(services, account.id, { uploadId: (await upload(services, account)).id, ...spec });
  });
  return runJob(context, await requireJob(services.db, id), flags, {});
}

export async function startJob(
  context: Context,
  jobId: number,
  flags: RunFlags,
  command: Command,
): Promise<number> {
  const { db } = context.services;
  const given = givenOptions(command, jobOptionsSchema);
  const job = await requireJob(db, jobId);
  if (!isUnfinished(job)) throw jobStarted(job);
  return runJob(
    context,
    job,
    flags,
    optionsToRun({ job: flags.dryRun ? await presentOptions(db, job) : {}, given }),
  );
}

async function runJob(
  context: Context,
  job: Job,
  { dryRun, check, force, by }: RunFlags,
  options: JobOptions,
): Promise<number> {
  const { services } = context;
  const subject = { kind: dryRun ? 'dry_run' : 'import', id: job.id } as const;
  const start = (): Promise<void> =>
    (dryRun ? startDryRun : startImport)(services, job, { options, check, force, requestedBy: by });
  const ending = await follow(services, subject, () =>
    withinTime(services.client, start, START_MS).catch((error) => {
      const again = `friendmap start ${job.id}${dryRun ? ' --dry-run' : ''}`;
      if (!(error instanceof WrongCall)) remark(words().savedForLater(job.id, again));
      throw error;
    }),
  );
  const run = await latestRun(services.db, subject);
  // The worker refused it, for a change that came after this command's own look.
  if (!run && ending.ending === 'failed')
    throw new WrongCall('not_started', { job: job.id, cause: ending.code });
  if (run && !dryRun) warnOfEarlierImport(context, await earlierImportOf(services.db, run));
  return showJob(context, job.id);
}
