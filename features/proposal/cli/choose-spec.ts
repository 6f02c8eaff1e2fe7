import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Context } from '../../../cli/action.js';
import { takeOver } from '../../../cli/action.js';
import { type ImportFlags, importLocalFile, withFlags } from '../../../cli/commands/import.js';
import { keysFrom, mappingsFrom } from '../../../cli/mapping-flags.js';
import { remark } from '../../../cli/output.js';
import { warnOfEarlierImport } from '../../../cli/show.js';
import { importOfSameTable } from '../../../db/changes/related-imports.js';
import { type Preview, previewTable } from '../../../files/preview.js';
import { requireJob } from '../../../operations/jobs.js';
import { columnName } from '../../../rules/text.js';
import { withUnpacked } from '../../../storage/local-copy.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { type JobOptions, mappingOptionRows, type Spec } from '../../../vocabulary/spec.js';
import { message, say } from '../../../words/index.js';
import { clip, percent, quoteAll } from '../../../words/quoting.js';
import { proposeForFile } from '../operations/propose-for-file.js';
import { keyInputsOf } from '../rules/earlier.js';
import type { Review } from '../schemas.js';
import { ask, showQuestion, unanswered, withAnswer } from './questions.js';
import { words } from './words.js';

/** What the flags of `friendmap import` leave out is proposed, and needs a yes. */
export function addProposalToImport(program: Command): void {
  takeOver(
    program,
    'import',
    ({ spec, key, map, value }) => !spec && !(key && (map || value)),
    (context, path: string, flags: ImportFlags, command: Command) =>
      importLocalFile(context, path, command, (file, options) => chooseSpec(context, file, flags, options)),
  ).option('-y, --yes', 'accept the proposed keys and mappings; it answers no question');
}

async function chooseSpec(
  context: Context,
  file: FileHandle,
  flags: ImportFlags & { yes?: boolean },
  options: JobOptions,
): Promise<Spec> {
  const { services, language } = context;
  const { db, settings } = services;
  const [keys, mappings] = [keysFrom(flags), mappingsFrom(flags)];
  const corrects = options.corrects ? await requireJob(db, options.corrects, flags.account) : undefined;

  const { found, sha256 } = await withUnpacked(file, async (unpacked) => {
    const read = (sheet: JobOptions['sheet']): Promise<Preview> =>
      previewTable(unpacked, { ...options, sheet, legacyEncoding: settings.LEGACY_ENCODING });
    const found = await proposeForFile(services, flags.account, read, {
      sheet: options.sheet,
      keys,
      mappings,
      corrects,
    });
    return { found, sha256: await sha256Of(unpacked) };
  });
  if ('fault' in found) throw found.fault;
  const { table, study } = found;
  const { uniqueKey, reasons, ...proposal } = found.proposal;
  const columns = table.header.map((name) => clip(name));
  if (!uniqueKey) throw new WrongCall('no_proposal.key', { columns });
  if (proposal.mappings.length === 0) throw new WrongCall('no_proposal.mappings', { columns });

  let spec = await withFlags(context, { ...proposal, uniqueKey }, flags, options);
  let review = await study.review(spec);
  remark(say(message('proposed'), language), ...describe(spec, review, table.header));
  for (const reason of reasons)
    if (reason.code !== 'proposed.only_these' || !flags.exclusive) remark(say(reason, language));

  const canAsk = process.stdin.isTTY && !flags.yes && !flags.dryRun;
  while (canAsk && review.questions[0]) {
    spec = await withAnswer(spec, review.questions[0], language);
    review = await study.review(spec);
  }
  for (const question of review.questions) showQuestion(question, language);
  if (flags.dryRun) return spec;
  if (review.questions.length > 0) throw unanswered(review.questions);
  if (flags.yes) return spec;

  const same = { sha256, sheet: table.sheet, sheetOption: spec.options?.sheet };
  warnOfEarlierImport(context, await importOfSameTable(db, flags.account, same));
  const answer = await ask(`${say(message('proposed.confirm'), language)} [y/N] `);
  if (!/^y(es)?$/i.test(answer)) throw new WrongCall('not_confirmed');
  return spec;
}

function describe(
  { uniqueKey, mappings, options: { where = [] } = {} }: Spec,
  review: Review,
  header: string[],
): string[] {
  const lines = review.keys.map(
    ({ csvColumn, field, share }) => `  ${words().match} ${csvColumn} = ${field} (${percent(share)})`,
  );
  for (const { csvColumn, in: values } of where) {
    const kept = values.map((value) => columnName(String(value)));
    const seen =
      review.statuses.find(({ column }) => columnName(column) === columnName(csvColumn))?.values ?? [];
    const others = seen.map(({ value }) => value).filter((value) => !kept.includes(columnName(value)));
    const leftOut = others.length > 0 ? words().not(quoteAll(others)) : '';
    lines.push(`  ${words().where(csvColumn, quoteAll(values.map(String)))}${leftOut}`);
  }
  for (const mapping of mappings) {
    const settings = mappingOptionRows.flatMap(([name]) => {
      const choice = mapping[name];
      return choice
        ? `${name} ${typeof choice === 'object' ? clip(JSON.stringify(choice), 200) : choice}`
        : [];
    });
    const source = mapping.csvColumn ?? JSON.stringify(mapping.value);
    lines.push(
      `  ${words().write} ${source} → ${mapping.target}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}`,
    );
  }
  const used = new Set(
    [
      ...[...keyInputsOf(uniqueKey), ...mappings, ...where].map(({ csvColumn }) => csvColumn ?? ''),
      ...mappings.flatMap(({ per }) => per ?? []),
    ].map(columnName),
  );
  const ignored = header.filter((name) => name !== '' && !used.has(columnName(name)));
  if (ignored.length > 0) lines.push(`  ${words().ignore} ${ignored.map((name) => clip(name)).join(', ')}`);
  return lines;
}

async function sha256Of(file: FileHandle): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of file.createReadStream({ start: 0, autoClose: false })) hash.update(bytes);
  return hash.digest('hex');
}
