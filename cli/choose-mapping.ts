import type { FileHandle } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { previewTable } from '../files/preview.js';
import { proposeFor } from '../operations/proposal.js';
import { columnName } from '../rules/text.js';
import type { Services } from '../runtime/services.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { ImportOptions, MappingInput, UniqueKeyInput } from '../vocabulary/spec.js';
import { applyColumnSettings, type MappingFlags } from './mapping-flags.js';
import { remark } from './output.js';

interface Chosen {
  uniqueKey: UniqueKeyInput;
  mappings: MappingInput[];
}

/** Takes the key and mappings from the flags. What they leave out is proposed, and needs a yes. */
export async function chooseMapping(
  services: Services,
  file: FileHandle,
  flags: MappingFlags & { account: number; yes?: boolean },
  options: ImportOptions,
): Promise<Chosen> {
  if (flags.key && flags.map)
    return { uniqueKey: flags.key, mappings: applyColumnSettings(flags.map, flags) };

  const { header } = await previewTable(file, {
    ...options,
    legacyEncoding: services.settings.LEGACY_ENCODING,
  });
  const proposal = await proposeFor(services, flags.account, header);
  const uniqueKey = flags.key ?? proposal.uniqueKey;
  const columns = `The file's columns: ${header.join(', ')}.`;
  if (!uniqueKey)
    throw new WrongCall('no_proposal', `No column looks like a key: give --key COLUMN=FIELD. ${columns}`);
  const proposed = proposal.mappings.filter(
    ({ csvColumn }) => !flags.key || columnName(csvColumn) !== columnName(flags.key.csvColumn),
  );
  const mappings = flags.map ?? proposed;
  if (mappings.length === 0) {
    throw new WrongCall(
      'no_proposal',
      `No column looks like a field or an attribute: give --map COLUMN=TARGET. ${columns}`,
    );
  }

  const chosen = { uniqueKey, mappings: applyColumnSettings(mappings, flags) };
  const source = proposal.source === 'earlier_job' ? 'the last job with these columns' : 'the column names';
  remark(`Proposed from ${source}:\n${describe(chosen, header)}`);
  if (!flags.yes && !options.dryRun && !(await confirm('Import with this mapping? [y/N] '))) {
    throw new WrongCall(
      'not_confirmed',
      'Nothing was imported. Answer yes, add --yes, or give --key and --map.',
    );
  }
  return chosen;
}

function describe({ uniqueKey, mappings }: Chosen, header: string[]): string {
  const lines = [`  match  ${uniqueKey.csvColumn} = ${uniqueKey.field}`];
  for (const { csvColumn, target, mode, dateOrder, decimal } of mappings) {
    const settings = [mode, dateOrder, decimal && `decimal "${decimal}"`].filter(Boolean).join(', ');
    lines.push(`  write  ${csvColumn} → ${target}${settings && ` (${settings})`}`);
  }
  const used = [uniqueKey, ...mappings].map(({ csvColumn }) => columnName(csvColumn));
  const ignored = header.filter((name) => name !== '' && !used.includes(columnName(name)));
  if (ignored.length > 0) lines.push(`  ignore ${ignored.join(', ')}`);
  return lines.join('\n');
}

async function confirm(question: string): Promise<boolean> {
  process.stderr.write(question);
  for await (const answer of createInterface({ input: process.stdin })) return /^\s*y(es)?\s*$/i.test(answer);
  process.stderr.write('\n');
  return false;
}
