import { expect, test } from 'vitest';
import { parseImportMessage } from '../../../vocabulary/messages.js';

const optionsOf = (options) => parseImportMessage({ importMappingJobId: 1, options }).options;

test.each([
  [undefined, undefined],
  [null, undefined],
  [{ dryRun: null, colour: 'green' }, {}],
  [
    { encoding: 'TIS-620', delimiter: '\t', sheet: 2 },
    { encoding: 'TIS-620', delimiter: '\t', sheet: 2 },
  ],
  [
    { sheet: 'สมาชิก', duplicates: 'reject' },
    { sheet: 'สมาชิก', duplicates: 'reject' },
  ],
])('the options %j are read as %j', (given, read) => expect(optionsOf(given)).toEqual(read));

test.each([
  [[]],
  ['dryRun'],
  [{ dry_run: true }],
  [{ dryrun: true }],
  [{ delimiter: '' }],
  [{ delimiter: '"' }],
  [{ delimiter: ',,' }],
  [{ sheet: 0 }],
  [{ sheet: 'a\0' }],
  [{ duplicates: 'keep' }],
])('the options %j are invalid', (given) => expect(() => optionsOf(given)).toThrow(/^options/));
