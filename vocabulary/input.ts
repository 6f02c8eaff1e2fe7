import type { z } from 'zod';
import type { Issue } from '../words/issues.js';
import { clip } from '../words/quoting.js';
import { WrongCall } from './faults.js';

const LISTED = 5;
const RULE_NAME = /^[a-z_]+$/;
const BLANKS: Record<string, unknown> = { string: '', number: 0, boolean: false, object: {} };

/** Throws `invalid_input`. `whole` names the value in the paths, as `body` does in `body.options.sheet`. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, whole: string): T {
  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (!error) return data;
  const issues = error.issues.slice(0, LISTED).map((issue) => asData(issue, whole));
  throw new WrongCall('invalid_input', { issues });
}

function asData({ path, message, input, ...facts }: z.core.$ZodIssue, whole: string): Issue {
  const { errors: _, issues: __, keys, ...small } = facts as typeof facts & Record<string, unknown>;
  return {
    ...small,
    path: clip([whole, ...path].map(String).join('.'), 100),
    ...(RULE_NAME.test(message) && { rule: message }),
    ...(Array.isArray(keys) && { keys: keys.slice(0, LISTED).map((key) => clip(key)) }),
    ...(facts.code === 'invalid_type' && { input: blankLike(input) }),
  };
}

/** Zod names the type that it was given, and needs no more of the value. */
function blankLike(input: unknown): unknown {
  if (input === null) return null;
  return Array.isArray(input) ? [] : BLANKS[typeof input];
}
