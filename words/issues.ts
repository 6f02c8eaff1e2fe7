// What is wrong with a request or a message, as data. Zod has the words for most of it.
import type { core } from 'zod';
import { clip } from './quoting.js';

export type NearSpelling = {
  given: string;
  meant: string;
};

/** One of Zod's issues, without the value that was given. */
export interface Issue {
  path: string;
  code: string;
  /** The name that a schema gives as its message, where Zod's own words would say too little. */
  rule?: string;
  /** For an unknown field that is nearly a known one. */
  params?: NearSpelling;
}

export function wordIssues(
  issues: Issue[],
  { localeError }: { localeError: core.$ZodErrorMap },
  rules: Record<string, string>,
  nearSpelling: (near: NearSpelling) => string,
): string {
  const cause = (issue: Issue): unknown =>
    issue.params ? nearSpelling(issue.params) : (rules[issue.rule ?? ''] ?? localeError(issue as never));
  return issues.map((issue) => `${issue.path}: ${clip(String(cause(issue)), 200)}`).join('; ');
}
