// The queue's messages, which are also the workflows' inputs.

import { z } from 'zod';
import { clip } from '../words/quoting.js';
import { parseInput } from './input.js';
import { nearSpellingIn } from './near-spelling.js';
import type { ImportMappingInput, RunInput } from './runs.js';
import { importOptionsSchema } from './spec.js';
import { isWithinSpecLimit } from './spec-limit.js';

/** Null counts as absent. Unknown options are ignored, but not near spellings such as `dry_run`. */
export function lenient<Schema extends z.ZodObject>(schema: Schema): z.ZodType<z.infer<Schema> | undefined> {
  return z
    .preprocess((options, context) => {
      if (typeof options !== 'object' || options === null || Array.isArray(options))
        return options ?? undefined;
      if (!isWithinSpecLimit(options)) context.addIssue({ code: 'custom', message: 'spec_size' });
      const near = nearSpellingIn(options, Object.keys(importOptionsSchema.shape));
      if (near) context.addIssue({ code: 'custom', params: near });
      return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
    }, schema.optional())
    .optional();
}

export const rowId = z.int('id').positive('id');

const LONGEST_NAME = 200;

/** A name or a user's id. Anything else is ignored, as other fields are: no job fails over it. */
export const requestedBy = z
  .union([z.string(), z.number()])
  .transform((name) => clip(String(name), LONGEST_NAME).trim() || undefined)
  .optional()
  .catch(undefined);

const importMessage = z.object({
  importMappingJobId: rowId,
  options: lenient(importOptionsSchema),
  requestedBy,
});

export function parseImportMessage(message: unknown): ImportMappingInput {
  return parseInput(importMessage, message, 'message');
}

// A workflow's input says more than a message may.
export const resume = z.custom<RunInput['resume']>().optional();
const importInput = importMessage.extend({ resume, check: rowId.optional(), sentFixes: rowId.optional() });

export function parseImportInput(input: unknown): ImportMappingInput {
  return parseInput(importInput, input, 'message');
}
