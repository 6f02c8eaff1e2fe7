import { z } from 'zod';
import type { Issue } from '../words/issues.js';
import { clip } from '../words/quoting.js';
import { WrongCall } from './faults.js';
import { nearSpellingIn } from './near-spelling.js';

const LISTED = 5;
const RULE_NAME = /^[a-z_]+$/;
const BLANKS: Record<string, unknown> = { string: '', number: 0, boolean: false, object: {} };

/** Throws `invalid_input`. `whole` names the value in the paths, as `body` does in `body.options.sheet`. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, whole: string): T {
  // Only while it words an issue does Zod say which object refused a field.
  const known = new Map<unknown, string[]>();
  const noteNames = ({ code, input, inst }: z.core.$ZodRawIssue): undefined => {
    if (code === 'unrecognized_keys' && inst instanceof z.ZodObject)
      known.set(input, Object.keys(inst.shape));
  };
  const { data, error } = schema.safeParse(value, { reportInput: true, error: noteNames });
  if (!error) return data;
  const issues = error.issues.slice(0, LISTED).map((issue): Issue => {
    const near =
      issue.code === 'unrecognized_keys' && nearSpellingIn(issue.input, known.get(issue.input) ?? []);
    return { ...asData(issue, whole), ...(near && { params: near }) };
  });
  throw new WrongCall('invalid_input', { issues });
}

function asData({ path, message, input, ...facts }: z.core.$ZodIssue, whole: string): Issue {
  const { errors: _, issues: __, keys, ...small } = facts as typeof facts & Record<string, unknown>;
  return {
    ...(small as Pick<Issue, 'code' | 'params'>),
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
