import zodEnglish from 'zod/v4/locales/en.js';
import { type Issue, wordIssues } from '../issues.js';

export const inputRules = {
  storable: 'must be well-formed text without NULs',
  not_blank: 'must not be blank',
  id: 'must be a whole number above zero',
  encoding: 'must be an encoding such as windows-874',
  delimiter: 'must be one character, not a quote or a line end',
  most_replacements: 'must have at most 1,000 entries',
  dry_run_spelling: 'must spell dryRun exactly so',
};

/** Why a call to the API or the command line is refused. */
export const calls = {
  invalid_input: ({ issues }: { issues: Issue[] }) => wordIssues(issues, zodEnglish(), inputRules),
};
