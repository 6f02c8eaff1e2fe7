import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { parse } from 'csv-parse';
import { listJobs } from '../../db/cms/jobs.js';
import { openErrorLog } from '../../operations/error-logs.js';
import { requireAccount, requireJob } from '../../operations/jobs.js';
import { viewListedJob } from '../../operations/views.js';
import { action, type Context } from '../action.js';
import { accountOption, beforeOption, limitOption, parseId } from '../flags.js';
import { describeJobs } from '../job-table.js';
import { asJsonArray, EXIT, remark } from '../output.js';
import { showJob } from '../show.js';
import { words } from '../words/index.js';

export function addReportCommands(program: Command): void {
  program
    .command('status')
    .description("a job's status, counts and top reasons")
    .argument('<job>', "the job's id", parseId)
    .action(action(showJob));

  program
    .command('errors')
    .description("print a job's error log as CSV")
    .argument('<job>', "the job's id", parseId)
    .option('--dry-run', "its last dry run's, which is the default for a pending job")
    .action(action(printErrors));

  program
    .command('jobs')
    .description("list an account's jobs, newest first")
    .addOption(accountOption())
    .addOption(limitOption())
    .addOption(beforeOption())
    .action(action(printJobs));
}

async function printErrors(
  { services, out }: Context,
  jobId: number,
  flags: { dryRun?: boolean },
): Promise<number> {
  const job = await requireJob(services.db, jobId);
  const errorLog = await openErrorLog(services, job, flags.dryRun ?? job.status === 'pending');
  if (!errorLog) {
    remark(words().skippedNone(jobId));
    if (out.json) out.result([], []);
    return EXIT.done;
  }
  const asRecords = { bom: true, columns: true, group_columns_by_name: true };
  const printJson = (rows: AsyncIterable<unknown>): Promise<void> =>
    out.stream(asJsonArray(rows, (row) => [row]));
  await (out.json ? pipeline(errorLog, parse(asRecords), printJson) : out.stream(errorLog));
  return EXIT.done;
}

async function printJobs(
  { services: { db }, out }: Context,
  flags: { account: number; limit: number; before?: number },
): Promise<number> {
  await requireAccount(db, flags.account);
  const rows = await listJobs(db, flags.account, flags);
  const jobs = await Promise.all(rows.map((job) => viewListedJob(db, job)));
  out.result(jobs, describeJobs(jobs));
  return EXIT.done;
}
