// What a job looks like from outside: in the API, on the page and with --json.

import { z } from 'zod';
import { messageSchema } from './message-schema.js';
import { statsSchema, validationSchema } from './reports.js';
import { kindsWhere } from './run-kinds.js';
import { jobOptionsSchema, mappingSchema, uniqueKeySchema } from './spec.js';

const count = z.number();

/** Describes friendmap's shape, and passes on whatever else another program has left in the column. */
export function usually<Shape extends z.ZodType>(shape: Shape): z.ZodType<z.infer<Shape>, unknown> {
  return z.union([shape, z.unknown()]) as z.ZodType<z.infer<Shape>, unknown>;
}

export const faultSchema = messageSchema.nullable().describe('Why it stopped, as a code with parameters');
export const bySchema = z.string().nullable().describe('Who asked for it');
const relatedImport = z.object({ jobId: z.number(), at: z.date() }).nullable();

const correction = z.object({
  jobId: z.number(),
  at: z.date(),
  rows: z
    .object({ corrected: count, left: count })
    .nullable()
    .describe('Of those that had a fault. Null if none had, or a file did not say which of them it held'),
});

const progress = z.object({
  kind: z.lazy(() => z.enum(kindsWhere(() => true))),
  phase: z.enum(['queued', 'loading', 'waiting', 'reading', 'processing', 'paused', 'finishing', 'done']),
  total: count,
  processed: count,
  waiting: statsSchema.shape.waiting,
});

/** What the view of any row says of its run. */
export const runFacts = {
  progress: progress.nullable().describe('What is under way, or null'),
  by: bySchema,
  fault: faultSchema,
};

export const workerSeen = z
  .boolean()
  .nullable()
  .describe(
    'Whether a worker has asked for work lately. Null if nothing is under way, or Temporal did not say',
  );

export const asked = z
  .enum(['pause', 'resume', 'cancel'])
  .nullable()
  .describe('A request that no worker has heard yet');

export const coreJobSummary = z.object({
  id: z.number(),
  fileName: z.string().nullable(),
  status: z.string().describe('pending, processing, success, partial or failed'),
  stats: usually(statsSchema.partial().loose().nullable()),
  ...runFacts,
  errorLog: z
    .enum(['none', 'kept', 'delayed', 'gone'])
    .describe("The import's or, before it starts, its check's"),
  correctedBy: correction
    .nullable()
    .describe("The last import of this job's error log, or of its mended file"),
  createdAt: z.date().nullable(),
  updatedAt: z.date().nullable(),
});

const check = z.object({
  id: z.number().describe('Give it to `start`, to run exactly what was checked'),
  at: z.date(),
  by: bySchema,
  fault: faultSchema,
  outdated: z.boolean().describe("Another run has changed this account's friends since"),
  isBehind: z.boolean().describe('Another run that changes friends has not finished, and would go first'),
  digest: z
    .string()
    .describe('The same for two checks that have the same counts and would make the same changes'),
  earlierImport: relatedImport.describe('Of the same bytes and sheet'),
  sameFileName: relatedImport.describe('Added to the same number, from a file of the same name'),
});

export const coreJobDetails = coreJobSummary.extend({
  uniqueKey: usually(uniqueKeySchema.loose()),
  mappings: usually(z.array(mappingSchema.loose())),
  options: usually(jobOptionsSchema.loose()).describe(
    "The import's or, before it starts, those that it would use",
  ),
  validation: usually(validationSchema.partial().loose().nullable()),
  check: check.nullable().describe("Null unless `validation` is that of a pending job's present spec"),
  uploadId: z.string().nullable().describe('Null if the file came from the CMS, or is no longer kept'),
  queueUnknown: z
    .boolean()
    .describe('Temporal did not answer, so a run may be queued though `progress` is null'),
  workerSeen,
  asked,
  discarded: z.boolean().describe('It was a draft, and was discarded'),
});

export type Activity = z.infer<typeof progress>;
export type Correction = z.infer<typeof correction>;
export type Check = z.infer<typeof check>;
/** Each feature adds to this type what its `jobs.view` gives. */
// biome-ignore lint/suspicious/noEmptyInterface: features merge into it
export interface JobAdditions {}
export type JobSummary = z.infer<typeof coreJobSummary> & JobAdditions;
export type JobDetails = z.infer<typeof coreJobDetails> & JobAdditions;
