import { expect, test } from 'vitest';
import { optionsToRun } from '../../../vocabulary/options.js';

const defaults = { language: 'th', duplicates: 'agree' };

test.each([
  ['the settings fill in what nobody says', { defaults }, defaults],
  ["the job's own beat the settings", { defaults, job: { language: 'en' } }, { ...defaults, language: 'en' }],
  [
    "a check's request lies over the job's own",
    { job: { sheet: 1, delimiter: ';' }, checkRequest: { sheet: 2 } },
    { sheet: 2, delimiter: ';' },
  ],
  [
    'a message beats all that is stored',
    { defaults, job: { sheet: 1 }, checkRequest: { sheet: 2 }, given: { sheet: 3, duplicates: 'merge' } },
    { language: 'th', duplicates: 'merge', sheet: 3 },
  ],
  [
    'a check settles them, whatever the settings and the job have become',
    { defaults, job: { again: true }, checkRequest: { sheet: 2 }, run: { duplicates: 'reject' } },
    { duplicates: 'reject' },
  ],
  ['a start from a check is no dry run', { run: { dryRun: true, sheet: 1 } }, { sheet: 1 }],
  [
    'a dry run is asked for each time',
    { run: { sheet: 1 }, given: { dryRun: true } },
    { sheet: 1, dryRun: true },
  ],
  [
    'a start may change the language',
    { run: defaults, given: { language: 'en' } },
    { ...defaults, language: 'en' },
  ],
  ['an option that is not given takes nothing away', { defaults, given: { language: undefined } }, defaults],
])('%s', (_, sources, expected) => {
  expect(optionsToRun(sources)).toStrictEqual(expected);
});
