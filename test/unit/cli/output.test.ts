import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { asTable, moment } from '../../../cli/format.js';
import { asJsonArray } from '../../../cli/output.js';

test.each([[[]], [[[]]], [[[], [1, 2], [], [[3]]]]])(
  'the batches %j make one JSON array',
  async (batches) => {
    const text = asJsonArray(Readable.from(batches), (batch) => batch);
    expect(await json(Readable.from(text))).toEqual(batches.flat());
  },
);

test("a table's columns are as wide as their longest cells", () => {
  const rows = ['JOB,FILE', '12345,a.csv', '7,'].map((line) => line.split(','));
  expect(asTable(rows)).toBe('JOB    FILE\n12345  a.csv\n7');
});

test('a moment is given to the minute, in the zone that is asked for', () => {
  const at = new Date('2026-03-04T00:05:59Z');
  expect([moment(at, 'UTC'), moment(at, 'Asia/Bangkok')]).toEqual(['2026-03-04 00:05', '2026-03-04 07:05']);
});
