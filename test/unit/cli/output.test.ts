import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { asTable, moment } from '../../../cli/format.js';
import { asJsonArray } from '../../../cli/output.js';
import { printableStream } from '../../../cli/printable.js';

test.each([[[]], [[[]]], [[[], [1, 2], [], [[3]]]]])(
  'the batches %j make one JSON array',
  async (batches) => {
    const text = asJsonArray(Readable.from(batches), (batch) => batch);
    expect(await json(Readable.from(text))).toEqual(batches.flat());
  },
);

test("a table's columns are as wide as their longest cells", () => {
  const rows = ['JOB,FILE', '12345,a.csv', '7,'].map((line) => line.split(','));
  expect(asTable(rows)).toEqual(['JOB    FILE', '12345  a.csv', '7']);
  // Thai's vowels and tones above and below a letter take no room.
  expect(
    asTable([
      ['ที่', 'x'],
      ['12', 'y'],
    ]),
  ).toEqual(['ที่   x', '12  y']);
});

test.each([
  ['a,"b\r\nc ""d""\n"\r\nกู\x1b[0m\re\r\n', true, 'a,"b\\r\\nc ""d""\\n"\nกู\\u001b[0me\n'],
  ['["\\"\x9b"]\n', false, '["\\"\\u009b"]\n'],
])('a terminal is shown %j harmlessly, wherever its bytes are cut', async (given, isCsv, shown) => {
  const bytes = Readable.from([...Buffer.from(given)].map((byte) => Buffer.of(byte)));
  expect((await Readable.from(printableStream(bytes, { isCsv })).toArray()).join('')).toBe(shown);
});

test('a moment is given to the minute, in the zone that is asked for', () => {
  const at = new Date('2026-03-04T00:05:59Z');
  expect([moment(at, 'UTC'), moment(at, 'Asia/Bangkok')]).toEqual(['2026-03-04 00:05', '2026-03-04 07:05']);
});
