// The queue's messages, which are also the workflows' inputs.
import { z } from 'zod';
import { WrongCall } from './faults.js';
import type { FriendImportInput, ImportMappingInput } from './runs.js';
import { fileOptionsSchema, type ImportOptions, importOptionsSchema } from './spec.js';

/** Null counts as absent. Unknown options are ignored, but not `dry_run`: ignoring that would write for real. */
function lenient<Schema extends z.ZodObject>(schema: Schema): z.ZodType<z.infer<Schema> | undefined> {
  return z
    .preprocess((options, context) => {
      if (typeof options !== 'object' || options === null || Array.isArray(options))
        return options ?? undefined;
      if (Object.keys(options).some((name) => name !== 'dryRun' && /^dry[-_ ]?run$/i.test(name))) {
        context.addIssue({ code: 'custom', message: 'must spell dryRun exactly so' });
      }
      return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
    }, schema.optional())
    .optional();
}

const id = z.int('must be an integer above zero').positive('must be an integer above zero');

function parse<T>(schema: z.ZodType<T>, message: unknown): T {
  const { data, error } = schema.safeParse(message);
  if (!error) return data;
  const causes = error.issues.map((issue) => `${issue.path.join('.') || 'message'}: ${issue.message}`);
  throw new WrongCall('invalid_input', causes.join('; '));
}

const importMessage = z.object({ importMappingJobId: id, options: lenient(importOptionsSchema) });
const friendImportMessage = z.object({ lineUserImportId: id, options: lenient(fileOptionsSchema) });

export function parseImportMessage(message: unknown): ImportMappingInput {
  return parse(importMessage, message);
}

export function parseFriendImportMessage(message: unknown): FriendImportInput {
  return parse(friendImportMessage, message);
}

export function parseImportOptions(options: unknown): ImportOptions {
  return parse(importOptionsSchema, options);
}
