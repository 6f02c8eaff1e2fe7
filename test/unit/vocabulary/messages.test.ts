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
])('the options %j are invalid', (given) => expect(() => optionsOf(given)).toThrow(/^message\.options/));

test.each([
  ['mali@shop', 'mali@shop'],
  [42, '42'],
  ['a\0\nb', 'a b'],
  ['x'.repeat(5000), `${'x'.repeat(200)}…`],
  [' ', undefined],
  [null, undefined],
  [{ id: 1 }, undefined],
])('requestedBy number %# never fails its message', (requestedBy, read) => {
  expect(parseImportMessage({ importMappingJobId: 1, requestedBy }).requestedBy).toBe(read);
});

test("a message cannot carry what only a workflow's input may", () => {
  const message = { importMappingJobId: 1, check: 2, resume: { runId: 3 } };
  expect(parseImportMessage(message)).toEqual({ importMappingJobId: 1 });
});

test("a message's options have the API's limit", () => {
  const fixes = (length) =>
    Array.from({ length }, () => ({ row: 2, csvColumn: 'A', value: 'a'.repeat(10_000) }));
  expect(optionsOf({ fixes: fixes(100) }).fixes).toHaveLength(100);
  expect(() => optionsOf({ fixes: fixes(105) })).toThrow('1 MiB');
});
