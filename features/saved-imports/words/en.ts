import { figure, percent, quote, quoteAll } from '../../../words/quoting.js';

/** `count` out of `of`, beside the last good file's share. */
export interface Beside {
  count: number;
  of: number;
  lastShare: number;
}

/** The file's columns that a reason is about, if any is. */
type OfColumns = { columns?: string[] };
type OfJob = { job: number };
type OfName = { name: string };

export function shareOf({ count, of }: Beside): string {
  return percent(count / (of || 1));
}

export function shortTarget(target: string): string {
  return quote(target.replace(/^(field|custom)\./, ''));
}

function inColumns(lead: string, columns: string[] = []): string {
  return columns.length > 0
    ? ` ${lead} ${columns.length > 1 ? 'columns' : 'column'} ${quoteAll(columns)}`
    : '';
}

export const saved = {
  broken_off: () =>
    'A file in the folder is dated January 1980, which is how robocopy marks a copy that it has not finished, so it is not imported. Copy it again or delete it. If it is whole, set the clock of the computer that sends it.',
  'held.unreadable': () => 'The file cannot be imported as it is.',
  'held.added_before': ({ job, columns }: Partial<OfJob> & OfColumns) =>
    `The amounts${inColumns('in', columns)} seem to have been added before${job ? `, by job ${job}` : ''}. Importing the file as it is could add them twice.`,
  'held.same_file': ({ job }: OfJob) =>
    `The file is exactly the same as that of job ${job}. The export may not have run, or an old file was sent again.`,
  'held.same_file.folder': () =>
    'The file is exactly the same as one that lay in the folder when watching began, so it may be an old one.',
  'held.new_status': ({ column, values }: { column: string; values: string[] }) =>
    `Column ${quote(column)} says ${values.map((value) => (value ? quote(value) : 'nothing')).join(', ')} in some rows, which it did in no earlier file. Such rows count only if that status was chosen when the import was saved.`,
  'held.new_status.many': ({ column }: { column: string }) =>
    `Column ${quote(column)} has many values that no earlier file had. It may no longer hold the statuses.`,
  'held.swapped_columns': ({ pairs }: { pairs: string[][] }) =>
    `Columns ${pairs.map((pair) => pair.map(quote).join(' and ')).join(', and ')} seem to be swapped: each looks like what the other held before.`,
  'held.too_few_rows.list': ({ target, count, of }: { target: string; count: number; of: number }) =>
    `${figure(count)} of the ${figure(of)} friends on this list in ${shortTarget(target)} would be taken off it (${percent(count / of)}). The file may have been cut short.`,
  'held.too_few_rows': ({ rows, lastRows }: { rows: number; lastRows: number }) =>
    `The file has ${figure(rows)} rows, and the last good one had ${figure(lastRows)}. It may have been cut short.`,
  'held.more_errors': (errors: Beside & OfColumns) =>
    `${figure(errors.count)} of ${figure(errors.of)} rows have errors (${shareOf(errors)}), against ${percent(errors.lastShare)} in the last good file. The format${inColumns('of', errors.columns)} may have changed.`,
  'held.fewer_matches': (matches: Beside & OfColumns) =>
    `Only ${figure(matches.count)} of ${figure(matches.of)} rows match a friend${inColumns('by', matches.columns)} (${shareOf(matches)}), against ${percent(matches.lastShare)} in the last good file. It may be another shop's file, or its keys may have changed.`,
  'held.more_overwrites': ({
    targets,
    more,
  }: {
    targets: (Beside & OfColumns & { target: string })[];
    more: number;
  }) =>
    `The file would overwrite or clear ${targets
      .map(
        (each) =>
          `${shortTarget(each.target)} for ${figure(each.count)} friends (${shareOf(each)}, against ${percent(each.lastShare)} in the last good file)${inColumns('from', each.columns)}`,
      )
      .join(
        ', and ',
      )}${more > 0 ? `, and ${more} more like them` : ''}. Columns may have been swapped or emptied.`,

  job_held: ({ job }: OfJob) =>
    `Job ${job} belongs to a saved import, and has not been let through. "friendmap start ${job}" releases a held job.`,
  'job_held.waiting': ({ job }: OfJob) =>
    `Job ${job} belongs to a saved import, and has yet to be checked. It goes in by itself unless a guard holds it.`,
  'job_held.unreadable': ({ job }: OfJob) =>
    `Job ${job} cannot be released, as its check failed. Cancel it, and send a corrected file.`,
  'job_held.added_before': ({ job }: OfJob) =>
    `Job ${job} seems to have been added before. Release it as a correction of the earlier job (--corrects JOB), or add it all once more (--again).`,
  later_file: ({ job, later }: OfJob & { later: number }) =>
    `A later file has gone in since, as job ${later}, so job ${job} could put older values over newer ones. Cancel it, or release it with force (--force).`,
  'options_differ.saved': ({ name }: OfName) =>
    `The keys, mappings and options are those of the saved import ${quote(name)}. To change them, import a file without it, and save that job under the same name.`,

  saved_import_not_found: ({ name }: OfName) => `The account has no saved import named ${quote(name)}.`,
  'invalid_input.saved_name': ({ longest }: { longest: number }) =>
    `A saved import's name has up to ${longest} letters and digits of any language. After the first, it may have "-" and "_", and between them spaces and dots.`,
  'job_unfinished.save': ({ job }: OfJob) => `Job ${job} has not ended yet. Save it once it has.`,
  not_saveable: ({ job }: OfJob) =>
    `Job ${job} failed or was stopped, so later files cannot be compared with it. Save a job that ran to its end.`,
  saved_import_in_use: ({ name }: OfName) =>
    `${quote(name)} has a file that is held or under way. Release or cancel that first.`,
  'file_not_found.misnamed': () =>
    "The file's name is not in UTF-8, so it cannot be opened. Send it under a name in Latin letters.",
  'account_busy.held': ({ job }: OfJob) =>
    `Job ${job} is held or waiting, and its file may yet go in. Release it or cancel it, then ask again.`,
};
