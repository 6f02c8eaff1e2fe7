// What several routes take and give. These also make the OpenAPI description.
import { z } from 'zod';
import { MAX_COLUMNS } from '../files/limits.js';
import { importOptionsSchema, mappingSchema, uniqueKeySchema } from '../vocabulary/spec.js';
import { PROBLEM_TYPE } from './problems.js';

export const storableText = z
  .string()
  .min(1)
  .max(1000)
  .refine((text) => !/[\0\p{Cs}]/u.test(text), 'must be well-formed text without NULs');

export const idText = z
  .string()
  .regex(/^[1-9]\d{0,14}$/, 'must be a whole number above zero')
  .transform(Number);
export const idParams = z.object({ id: idText });

export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  before: idText.optional().describe("The previous page's `next`"),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodNumber> }> {
  return z.object({ items: z.array(item), next: z.number().nullable() });
}

// Strict, because a misspelt `mode` or `dryRun` that is ignored would write what nobody meant.
export const runOptions = importOptionsSchema.omit({ dryRun: true }).strict();
export const uniqueKey = uniqueKeySchema.extend({ field: storableText, csvColumn: storableText }).strict();
export const mappings = z
  .array(mappingSchema.extend({ csvColumn: storableText, target: storableText }).strict())
  .max(MAX_COLUMNS);

const count = z.number();
const stop = { cancelled: z.boolean(), error: z.looseObject({ code: z.string(), message: z.string() }) };
const outcomes = {
  total: count,
  processed: count,
  unchanged: count,
  merged: count,
  noMatch: count,
  errors: count,
  reasons: z.array(z.looseObject({ reason: z.string(), count })),
  error_log_path: z.string(),
  ...stop,
};

/** Describes friendmap's shape, and passes on whatever else another program has left in the column. */
function report(shape: z.ZodRawShape): z.ZodType<unknown, unknown> {
  return z.union([z.looseObject(shape).partial(), z.unknown()]);
}

const progress = z
  .object({
    kind: z.enum(['import', 'dry_run', 'undo', 'friend_import']),
    phase: z.string().describe('queued, waiting, reading, processing, paused or finishing'),
    total: count,
    processed: count,
  })
  .nullable()
  .describe('What is under way, or null');

export const jobSummary = z.object({
  id: z.number(),
  fileName: z.string().nullable(),
  status: z.string().describe('pending, processing, success, partial or failed'),
  stats: report({
    ...outcomes,
    updated: count,
    undo: z.looseObject({ restored: count, kept: count, ...stop }).partial(),
  }),
  progress,
  createdAt: z.date().nullable(),
  updatedAt: z.date().nullable(),
});

export const job = jobSummary.extend({
  uniqueKey: z.unknown(),
  mappings: z.unknown(),
  validation: report({
    ...outcomes,
    willUpdate: count,
    changes: z.array(
      z.looseObject({
        row: count,
        friend: z.union([z.number(), z.string()]),
        target: z.string(),
        from: z.unknown(),
        to: z.unknown(),
      }),
    ),
    targets: z.record(z.string(), z.looseObject({ filled: count, overwritten: count, cleared: count })),
  }),
  queueUnknown: z
    .boolean()
    .describe('Temporal did not answer, so a run may be queued though `progress` is null'),
  uploadId: z.string().nullable().describe('Null if the file came from the CMS, or is no longer kept'),
  options: z.looseObject({}).describe("The import's options or, before it starts, its last dry run's"),
  check: z
    .object({
      at: z.date(),
      outdated: z.boolean().describe('Another import or undo of this account has written since'),
      earlierImport: z.object({ jobId: z.number(), at: z.date() }).nullable(),
    })
    .nullable()
    .describe("About a pending job's `validation`. Null before the first dry run, and during any"),
  undoable: z.boolean(),
});

export const friendImport = z.object({
  id: z.number(),
  title: z.string().nullable(),
  fileName: z.string().nullable(),
  status: z.string().describe('new, processing, completed or failed'),
  stats: report({ total: count, insert: count, exist: count, undefined: count, error_format: count }),
  note: z.string().nullable(),
  progress,
  createdAt: z.date().nullable(),
});

const problem = z.object({ title: z.string(), status: z.number(), code: z.string(), detail: z.string() });

export const problems = {
  default: { description: 'An error', content: { [PROBLEM_TYPE]: { schema: problem } } },
};
