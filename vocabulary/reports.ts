// What a job's row says in `stats` and `validation`.
import { z } from 'zod';
import { REASONS } from './faults.js';

export type JobStatus = 'pending' | 'processing' | 'success' | 'partial' | 'failed';

const count = z.number();
const reason = z.enum(REASONS);
const stopError = z.object({ code: z.string(), message: z.string() });
const stop = { cancelled: z.literal(true).optional(), error: stopError.optional() };

const outcomes = z.object({
  total: count,
  processed: count,
  unchanged: count,
  merged: count,
  filtered: count.optional().describe('Left out on purpose, by `where` or `asOf`'),
  older: count.optional().describe('Those of them that are older than what is stored'),
  orders: z
    .object({ new: count, countedBefore: count, changed: count, takenBack: count })
    .optional()
    .describe('With `per`: the purchases of the friends who went in'),
  removedFrom: count.optional().describe('With `exclusive`: the friends who lose the items'),
  removalRefused: count.optional().describe('Those who should have, had the CMS not refused it'),
  late: z
    .object({ updated: count, waiting: count })
    .optional()
    .describe('With `waitForFriends`: the rows that have gone in since, and those that still wait'),
  noMatch: count,
  errors: count,
  skippedCells: count.optional().describe('Bad cells that were left out of rows that went in'),
  unchangedFaulty: count
    .optional()
    .describe('Those of `unchanged` who had such a cell, so may not be up to date'),
  reasons: z.array(z.object({ reason, count })).describe('Skipped rows, each under its first fault'),
  faults: z.array(z.object({ column: z.string(), reason, count })).describe('Every faulty cell'),
  error_log_path: z.string().optional(),
  errorLogFault: stopError.optional().describe('Why the error log is not stored yet'),
  ...stop,
});

const undoStats = z.object({
  restored: count,
  kept: count,
  deleted: count.optional().describe('Those of `kept` whose friend no longer exists'),
  refused: count.optional().describe('Those of `kept` whose old value the database refused'),
  ...stop,
});

export const statsSchema = outcomes.extend({
  updated: count,
  waiting: z
    .object({ reason: z.string(), job: z.number().optional(), cause: z.string().optional() })
    .optional()
    .describe('Why the job is not moving: behind which job, or for which answer of Postgres'),
  undo: undoStats.optional(),
});

const statuses = z.object({
  column: z.string(),
  values: z.array(z.object({ value: z.string(), count })).describe('The commonest, in that order'),
});

const previewedChange = z.object({
  row: count.describe('0 for a friend who loses the items of an `exclusive` list'),
  friend: z
    .union([z.number(), z.string()])
    .describe('The line_user id; text if it is too large for a number'),
  target: z.string(),
  from: z.unknown(),
  to: z.unknown(),
});

const faultyValues = z.object({
  column: z.string(),
  reason,
  values: z
    .array(
      z.object({
        value: z.string(),
        count,
        rows: z.array(count).optional().describe('The first that have it'),
      }),
    )
    .describe('The commonest, in that order'),
});

export const validationSchema = outcomes.extend({
  willUpdate: count,
  holders: count.optional().describe('With `exclusive`: the friends who have the items now'),
  reading: z
    .object({
      sheet: z.string().optional(),
      headerRow: count.optional().describe('0 for none'),
      dateOrders: z
        .record(z.string(), z.enum(['dmy', 'mdy']))
        .describe('By column: as chosen, or as its cells show'),
      separators: z
        .record(z.string(), z.array(z.string()))
        .optional()
        .describe('By target: those that leave its commas in doubt, after the comma'),
      signs: z.record(z.string(), count).optional().describe('By target: how many numbers have a plus sign'),
      statuses: z.array(statuses).optional().describe('Of a job that has `where`, or sums, counts or adds'),
    })
    .describe('How the file was read'),
  keys: z
    .array(z.object({ field: z.string(), csvColumn: z.string(), found: count }))
    .describe('For each key, the rows in which it found a friend'),
  targets: z.record(
    z.string(),
    z.object({ filled: count, added: count.optional(), overwritten: count, cleared: count }),
  ),
  changes: z.array(previewedChange),
  faultyValues: z.array(faultyValues),
  held: z
    .array(z.object({ guard: z.string(), message: z.string() }))
    .optional()
    .describe('Why its saved import holds it'),
});

export type StopError = z.infer<typeof stopError>;
export type Statuses = z.infer<typeof statuses>;
export type UndoStats = z.infer<typeof undoStats>;
export type JobStats = z.infer<typeof statsSchema>;
export type PreviewedChange = z.infer<typeof previewedChange>;
export type FaultyValues = z.infer<typeof faultyValues>;
export type Validation = z.infer<typeof validationSchema>;
