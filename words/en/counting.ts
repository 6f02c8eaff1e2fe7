import { figure, quote, quoteAll } from '../quoting.js';

type OfTarget = { target: string };
type OfJob = OfTarget & { job: number };

const EVERY_ROW = 'If every row does count, say so with an empty per.';
const START_ANEW =
  'Import all orders once in the mode set, which replaces the totals. If none of these orders was counted before, import with the option again.';
const WAYS_ON =
  'If it is a mended or whole copy of that file, import it as a correction (corrects), which adds only what is missing. If these are new numbers, import with the option again.';

/** Why a job that counts, or keeps the newest, is refused. */
export const counting = {
  'unclear_orders.repeated': ({ column, rows, target }: OfTarget & { column: string; rows: number[] }) =>
    `Rows ${rows[0]} and ${rows[1]} are one friend's and have the same ${quote(column)}, so ${quote(target)} might count that order twice. Nothing was imported. Count each order once by that column (per). ${EVERY_ROW}`,
  'unclear_orders.cancelled': ({ column, status }: { column: string; status: string }) =>
    `${quote(column)} says ${quote(status)}, so cancelled orders would be counted. Nothing was imported. Choose the statuses that count (where). ${EVERY_ROW}`,
  'unclear_orders.without_ids': ({ job, target }: OfJob) =>
    `Job ${job} counted into ${quote(target)} without order numbers, so it is not known which orders are in it. Nothing was imported. ${START_ANEW}`,
  'unclear_orders.other_ids': ({ job, target, columns }: OfJob & { columns: string[] }) =>
    `Job ${job} counted into ${quote(target)} by other columns (${quoteAll(columns)}), so its orders cannot be told from these. Nothing was imported. ${START_ANEW}`,

  'already_imported.alike': ({ job, target, friends }: OfJob & { friends: number }) =>
    `This file looks like that of job ${job}, which added the same amounts to ${quote(target)} for ${figure(friends)} of these friends. Nothing was added. ${WAYS_ON}`,
  'already_imported.no_notes': ({ target }: OfTarget) =>
    `This is an error log that has lost its column import_notes, so it is not known which rows were added to ${quote(target)} before. Nothing was added. Download the log again, or name the job that it corrects (corrects).`,
  'already_imported.expired': ({ job, days }: { job: number; days: number }) =>
    `Job ${job} ended over ${days} days ago, and what it added is no longer kept, so it cannot be corrected. Nothing was added. Import only the missing rows, as a new file.`,
  'invalid_mapping.corrects': ({ job }: { job: number }) => `The account has no other job ${job} to correct.`,

  'invalid_mapping.per_counts': ({ target }: OfTarget) =>
    `${quote(target)} has per, which needs a mapping that sums, counts or adds, in another mode than fill.`,
  'invalid_mapping.as_of_sets': ({ target }: OfTarget) =>
    `${quote(target)} says which row is the newest (asOf), so it cannot have the mode fill, or skip only a bad cell.`,
  'invalid_mapping.as_of_once': ({ target }: OfTarget) =>
    `Only one date can say which row is the newest. Take asOf off ${quote(target)}.`,
  'invalid_mapping.as_of_counts': ({ target }: OfTarget) =>
    `With asOf on ${quote(target)} only a friend's newest row counts, so the job cannot also sum, count or add. For the last order's date, use combine: max.`,
  'invalid_mapping.exclusive_gives': ({ target }: OfTarget) =>
    `${quote(target)} is for these friends only (exclusive), so it must give them an item, in the mode add, set or replace.`,
  'invalid_mapping.exclusive_refunds': () =>
    'A job that counts orders by their status cannot also make a list for these friends only (exclusive). Import the file twice, once for each.',
};
