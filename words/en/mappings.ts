import type { NearSpelling } from '../issues.js';
import { clip, quote, quoteAll } from '../quoting.js';

type Option = { target: string; option: string };
type FixedCell = { row: number; column: string };

export const nearSpelling = ({ given, meant }: NearSpelling): string =>
  `There is no option ${quote(given)}. Did you mean ${quote(meant)}?`;

/** Why a job's keys or mappings are refused. */
export const mappings = {
  'invalid_mapping.key': () =>
    "The import does not say how to find friends. Choose the file's column (csvColumn) and the friend's field (field) to match.",
  'invalid_mapping.further_keys': ({ most }: { most: number }) =>
    `The further keys (also) must be a list of up to ${most}, each with a column (csvColumn) and a field (field).`,
  'invalid_mapping.none': () => 'The import has no list of columns to write. Map at least one column.',
  'invalid_mapping.too_large': () =>
    'An import may have up to 1,000 mappings, which together with its keys may take 1 MiB. Use fewer replacements (values), or import the columns in several parts.',
  'invalid_mapping.incomplete': ({ position }: { position: number }) =>
    `Mapping ${position} is incomplete. Choose where it goes (target), and either the file's column (csvColumn) or one value for everyone (value).`,
  'invalid_mapping.unknown_choice': (p: { position: number; option: string; choices: string[] }) =>
    `Mapping ${p.position} has an unknown ${p.option}. Use one of ${quoteAll(p.choices)}.`,
  'invalid_mapping.near_spelling': ({ position, ...near }: NearSpelling & { position?: number }) =>
    `${position ? `Mapping ${position}` : 'A key'} seems misspelt. ${nearSpelling(near)}`,
  'invalid_mapping.replacements': ({ position, most }: { position: number; most: number }) =>
    `The replacements (values) of mapping ${position} must pair up to ${most} texts each with a text, a number, true, false or null.`,
  'invalid_mapping.replaced_twice': ({ target, text }: { target: string; text: string }) =>
    `The replacements for ${quote(target)} give ${quote(text)} two different values. Keep one: letter case does not count.`,
  'invalid_mapping.target_twice': ({ columns, target }: { columns: string[]; target: string }) =>
    `${columns.map(quote).join(' and ')} both go to ${quote(target)}. Keep one of them.`,
  'invalid_mapping.misfit_option': ({ target, option, choice }: Option & { choice: string }) =>
    `The option ${option} (${clip(choice)}) makes no sense for the kind of data in ${quote(target)}. Leave it out, or choose another target.`,
  'invalid_mapping.option_needs': ({ target, option, needs }: Option & { needs: string }) =>
    `The mapping to ${quote(target)} has ${option}, which works only together with ${needs}. Give both.`,
  'invalid_mapping.misfit_value': ({ target, text }: { target: string; text: string }) =>
    `The value ${quote(text)} does not fit ${quote(target)}. Give one that a cell of that column could hold.`,
  'invalid_mapping.combined_log': () =>
    "This file is an error log, which holds only some rows, so a friend's rows cannot be combined, counted by order or compared by date from it. Correct the original file and import that again.",
  'invalid_mapping.fix_column': ({ row, column }: FixedCell) =>
    `The fix for row ${row} names the column ${quote(column)}, which the file lacks, or has twice. Correct or remove that fix.`,
  'invalid_mapping.fix_row': ({ row, column }: FixedCell) =>
    `The fix for ${quote(column)} names row ${row}, where the file has no data. Give the number that a spreadsheet shows beside the row, or remove that fix.`,
  'invalid_mapping.fixed_twice': ({ row, column }: FixedCell) =>
    `There are two fixes for ${quote(column)} in row ${row}. Keep one of them.`,
  'invalid_input.fixes_need_postgres': () =>
    "Fixes are customers' data, so they go to Postgres and never through Temporal. Send them through the API, the command line, or a bridge that has DATABASE_URL.",
  'unknown_target.key': ({ field }: { field: string }) =>
    `Friends cannot be found by ${quote(field)}. Match by mobile_no, email, user_id or an attribute (custom.<key>).`,
  'unknown_target.field': ({ target, fields }: { target: string; fields: string[] }) =>
    `An import may not write ${quote(target)}. Choose an attribute (custom.<key>) or one of these fields: ${quoteAll(fields)}.`,
  'unknown_target.attribute': ({ key, keys }: { key: string; keys: string[] }) =>
    `This account has no attribute ${quote(key)}. Create it in the CMS${keys.length > 0 ? `, or choose one of ${quoteAll(keys)}` : ''}.`,
  'unknown_target.type': ({ key, type }: { key: string; type: string }) =>
    `The attribute ${quote(key)} is of the type ${quote(type)}, which an import cannot write. Leave it out.`,
  already_imported: ({ job, target }: { job: number; target: string }) =>
    `Job ${job} has already added this very file to ${quote(target)}, so nothing was added now. To add only what that job left out, import it as a correction (corrects). To add the same numbers once more on purpose, import with the option "again".`,
  'already_imported.half_undone': ({ job }: { job: number }) =>
    `Job ${job} has added numbers before, and its undo is only half done. Finish that undo first.`,
};
