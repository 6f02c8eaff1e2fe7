import { type Command, Option } from 'commander';
import { insertJob } from '../../db/cms/jobs.js';
import { checkedOptions, requireAccount, requireJob, requireStartable } from '../../operations/jobs.js';
import { parseImportOptions } from '../../vocabulary/messages.js';
import { importSubject } from '../../vocabulary/runs.js';
import type { ImportOptions } from '../../vocabulary/spec.js';
import { action, type Context } from '../action.js';
import { chooseMapping } from '../choose-mapping.js';
import { accountOption, parseId, withFileOptions } from '../flags.js';
import { follow } from '../follow.js';
import { withLocalFile } from '../local-file.js';
import { type MappingFlags, withMappingOptions } from '../mapping-flags.js';
import { remark } from '../output.js';
import { showJob } from '../show.js';

interface ImportFlags extends MappingFlags {
  account: number;
  yes?: boolean;
}

export function addImportCommands(program: Command): void {
  const importing = program
    .command('import')
    .description("write a CSV or XLSX file's columns onto the friends that its rows match")
    .argument('<file>')
    .addOption(accountOption());
  withRunOptions(withMappingOptions(importing))
    .option('-y, --yes', 'accept the proposed key and mappings')
    .action(action(importFile));

  const starting = program
    .command('start')
    .description('run a pending job, with the options of its last dry run')
    .argument('<job>', "the job's id", parseId);
  withRunOptions(starting).action(action(startJob));
}

function withRunOptions(command: Command): Command {
  return withFileOptions(command)
    .addOption(new Option('--duplicates <rule>', "for a friend's several rows").choices(['merge', 'reject']))
    .option('--dry-run', 'check the whole file, and change no friend');
}

async function importFile(context: Context, path: string, flags: ImportFlags): Promise<number> {
  const { services } = context;
  services.need('db', 'storage');
  const options = parseImportOptions(flags);
  const job = await withLocalFile(path, async ({ file, upload }) => {
    const account = await requireAccount(services.db, flags.account);
    const chosen = await chooseMapping(services, file, flags, options);
    const { fileName, path: filePath } = await upload(services, account);
    return insertJob(services.db, account, { fileName, filePath, ...chosen });
  });
  return runJob(context, job.id, options);
}

async function startJob(context: Context, jobId: number, flags: ImportOptions): Promise<number> {
  const { db } = context.services;
  const options = parseImportOptions({ ...(await checkedOptions(db, jobId)), ...flags });
  requireStartable(await requireJob(db, jobId), options);
  return runJob(context, jobId, options);
}

async function runJob(context: Context, jobId: number, options: ImportOptions): Promise<number> {
  const { services } = context;
  await follow(services, importSubject({ importMappingJobId: jobId, options }), () =>
    services.client.startImport(jobId, options).catch((error) => {
      remark(`Job ${jobId} is saved. To try again: friendmap start ${jobId}, with the same options.`);
      throw error;
    }),
  );
  return showJob(context, jobId);
}
