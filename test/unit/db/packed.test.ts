import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packRecord, RECORD_SEPARATOR, unpackRecords } from '../../../db/chunks/packed.js';

const unpack = (text) => [...unpackRecords(text, (fields) => fields)];

test('any records come back as they were, from text that Postgres can hold', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'ก', '"', '\\', '\0', '\x1d', '\x1e', '\x1f', '1') });
  const field = fc.oneof(text, fc.integer(), fc.constantFrom(null, 1.5, 1e21));
  const records = fc.array(fc.array(field, { minLength: 1 }), { minLength: 1 });
  const check = (given) => {
    const packed = given.map(packRecord).join(RECORD_SEPARATOR);
    expect(packed).not.toContain('\0');
    expect(unpack(packed)).toEqual(given);
  };
  fc.assert(fc.property(records, check), { seed: 1, numRuns: 500 });
});

// Old values are stored this way for 30 days, so a release must go on reading it.
test('the stored form stays readable', () => {
  expect(unpack('12\x1f\x1d\x1f\x1f"Gold"\x1e13\x1fobject\x1f\x1d1.5\x1f\x1d"a\\u001fb"')).toEqual([
    ['12', null, '', '"Gold"'],
    ['13', 'object', 1.5, 'a\x1fb'],
  ]);
});
