// The queue's messages, which are also the workflows' inputs.
import { z } from 'zod';
import { clip } from '../words/quoting.js';
import { parseInput } from './input.js';
import type { FriendImportInput, ImportMappingInput, RunInput, UndoInput } from './runs.js';
import { fileOptionsSchema, importOptionsSchema } from './spec.js';

/** Null counts as absent. Unknown options are ignored, but not `dry_run`: ignoring that would write for real. */
function lenient<Schema extends z.ZodObject>(schema: Schema): z.ZodType<z.infer<Schema> | undefined> {
  return z
    .preprocess((options, context) => {
      if (typeof options !== 'object' || options === null || Array.isArray(options))
        return options ?? undefined;
      if (Object.keys(options).some((name) => name !== 'dryRun' && /^dry[-_ ]?run$/i.test(name))) {
        context.addIssue({ code: 'custom', message: 'dry_run_spelling' });
      }
      return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
    }, schema.optional())
    .optional();
}

const id = z.int('id').positive('id');

const LONGEST_NAME = 200;

/** A name or a user's id. Anything else is ignored, as other fields are: no job fails over it. */
const requestedBy = z
  .union([z.string(), z.number()])
  .transform((name) => clip(String(name), LONGEST_NAME).trim() || undefined)
  .optional()
  .catch(undefined);

const importMessage = z.object({
  importMappingJobId: id,
  options: lenient(importOptionsSchema),
  requestedBy,
});
const friendImportMessage = z.object({
  lineUserImportId: id,
  options: lenient(fileOptionsSchema),
  requestedBy,
});

export function parseImportMessage(message: unknown): ImportMappingInput {
  return parseInput(importMessage, message, 'message');
}

export function parseFriendImportMessage(message: unknown): FriendImportInput {
  return parseInput(friendImportMessage, message, 'message');
}

// A workflow's input says more than a message may.
const resume = z.custom<RunInput['resume']>().optional();
const importInput = importMessage.extend({ resume, check: id.optional() });
const friendImportInput = friendImportMessage.extend({ resume });
const undoInput = z.object({
  importMappingJobId: id,
  force: z.boolean().optional().catch(false),
  options: lenient(fileOptionsSchema.pick({ language: true })),
  requestedBy,
  resume,
});

export function parseImportInput(input: unknown): ImportMappingInput {
  return parseInput(importInput, input, 'message');
}

export function parseFriendImportInput(input: unknown): FriendImportInput {
  return parseInput(friendImportInput, input, 'message');
}

export function parseUndoInput(input: unknown): UndoInput {
  return parseInput(undoInput, input, 'message');
}
