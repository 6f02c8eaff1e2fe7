import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { lstat, rename, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import type { Context } from '../../cli/action.js';
import { action } from '../../cli/action.js';
import { accountOption, beforeOption, byOption, collect, limitOption, parseId } from '../../cli/flags.js';
import { asTable, moment } from '../../cli/format.js';
import { EXIT, remark } from '../../cli/output.js';
import type { IdRange } from '../../db/newest-first.js';
import { requireAccount } from '../../operations/jobs.js';
import type { JobView } from '../../operations/views.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { parseInput } from '../../vocabulary/input.js';
import { clip, figure, percent } from '../../words/quoting.js';
import { words } from './cli-words.js';
import { listExports } from './db/records.js';
import { coverageOf } from './operations/coverage.js';
import { openExport } from './operations/export.js';
import type { ExportFormat, ExportRecord } from './schemas.js';
import { choiceSchema, FILES, FORMATS } from './schemas.js';

interface ExportFlags {
  account: number;
  job?: number;
  where?: string[];
  shared?: string;
  format?: ExportFormat;
  out?: string;
  by?: string;
}

export function addExportCommands(program: Command): void {
  program
    .command('export')
    .description('write friends to a file that can be edited and imported again, or their LINE ids')
    .addOption(accountOption())
    .option('--job <job>', 'those whom this job matched', parseId)
    .option(
      '--where <target=value>',
      'those with this value, or with none after "="; may be repeated',
      collect,
    )
    .option('--shared <field>', 'those who share this key with another, such as mobile_no')
    .addOption(
      new Option('--format <format>', 'by default xlsx for --out *.xlsx, ids for *.txt, else csv').choices(
        FORMATS,
      ),
    )
    .option('--out <file>', 'in place of standard output')
    .addOption(byOption())
    .action(action(exportFriends));
  program
    .command('exports')
    .description('list who has exported how many friends, and when')
    .addOption(accountOption())
    .addOption(limitOption())
    .addOption(beforeOption())
    .action(action(printExports));
  program
    .command('coverage')
    .description('count the friends who have each key, and those who share theirs')
    .addOption(accountOption())
    .action(action(printCoverage));
}

async function exportFriends({ services, out, language }: Context, flags: ExportFlags): Promise<number> {
  const { account, job: jobId, shared, out: path, by } = flags;
  const ending = extname(path ?? '').toLowerCase();
  const format = flags.format ?? FORMATS.find((name) => FILES[name].ending === ending) ?? 'csv';
  if (!path && (out.json || (format === 'xlsx' && process.stdout.isTTY)))
    throw new WrongCall('invalid_input.needs_out');
  const where = flags.where?.map((text) => {
    const [, target, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!target) throw new WrongCall('invalid_input.where_pair');
    return { target, value };
  });
  const request = { ...parseInput(choiceSchema, { jobId, where, shared }, 'flags'), format, by, language };
  const exportTo = async (write: (file: Readable) => Promise<void>): Promise<ExportRecord> => {
    const { record, file } = await openExport(services, account, request);
    await write(file);
    return record;
  };
  const record = await (path ? intoFile(path, exportTo) : exportTo((file) => out.stream(file)));
  const summary = words().exported(figure(record.friends));
  if (path) out.result(record, [summary]);
  else remark(summary);
  return EXIT.done;
}

/** Only its owner may read the file, and it appears whole or not at all. */
async function intoFile<T>(
  path: string,
  fill: (write: (file: Readable) => Promise<void>) => Promise<T>,
): Promise<T> {
  // A pipe, a device or a link must stay what it is.
  const isReplaced = (await lstat(path).catch(() => undefined))?.isFile() ?? true;
  const written = isReplaced ? `${path}.${process.pid}.part` : path;
  const target = createWriteStream(written, { mode: 0o600 });
  await once(target, 'open').catch(({ code }) => {
    throw new WrongCall('invalid_input.unwritable', { path: clip(path, 200), code });
  });
  try {
    const result = await fill((file) => pipeline(file, target));
    if (isReplaced) await rename(written, path);
    return result;
  } finally {
    target.destroy();
    if (isReplaced) await rm(written, { force: true });
  }
}

async function printExports(
  { services: { db, settings }, out }: Context,
  flags: IdRange & { account: number },
): Promise<number> {
  await requireAccount(db, flags.account);
  const records = await listExports(db, flags.account, flags);
  const rows = records.map(({ id, at, by, friends, format }) => [
    String(id),
    moment(at, settings.TIME_ZONE),
    figure(friends),
    format,
    by ?? '',
  ]);
  out.result(records, asTable([words().exportColumns, ...rows]));
  return EXIT.done;
}

async function printCoverage({ services, out }: Context, flags: { account: number }): Promise<number> {
  const coverage = await coverageOf(services, flags.account);
  const { friends, keys } = coverage;
  const rows = keys.map(({ field, have, shared }) => [
    field,
    `${figure(have)} (${percent(have / (friends || 1))})`,
    figure(shared),
  ]);
  const table = asTable([words().keyColumns, ...rows]);
  out.result(coverage, [words().friends(figure(friends)), ...table]);
  return EXIT.done;
}

export function describeMatched({ matchedFriends: friends }: JobView): Record<string, string[]> {
  return { matched: friends ? [words().matched(figure(friends))] : [] };
}
