import Big from 'big.js';
import { expect, test } from 'vitest';
import { applyTo, effectOf } from '../../../rules/changes/stored-values.js';
import { FriendRows } from '../../../rules/rows/friend-rows.js';
import { Fault } from '../../../vocabulary/faults.js';

const mapping = (store, mode, kind = 'text') => ({ column: 'A', target: { store, name: 'a' }, kind, mode });

function applied(...args) {
  const to = applyTo(...args);
  return to instanceof Fault ? to.reason : to;
}

test.each([
  ['field', 'set', 'old', 'new', 'new'],
  ['field', 'set', 'same', 'same', undefined],
  ['field', 'set', 'old', undefined, undefined],
  ['field', 'set', '[a]', 'new', 'new'],
  ['field', 'fill', '', 'new', 'new'],
  ['field', 'fill', 'null', 'new', undefined],
  ['field', 'replace', '', null, null],
  ['field', 'replace', null, null, undefined],
  ['custom', 'set', '7', '7', '"7"'],
  ['custom', 'set', '"[a]"', 'new', '"new"'],
  ['custom', 'set', '["a"]', 'new', 'type_conflict'],
  ['custom', 'replace', '{"a": 1}', 'new', 'type_conflict'],
  ['custom', 'fill', '["a"]', 'new', undefined],
  ['custom', 'fill', 'null', 'new', '"new"'],
  ['custom', 'fill', '""', 'new', '"new"'],
  ['custom', 'fill', 'false', true, undefined],
  ['custom', 'fill', '0', 5, undefined],
  ['custom', 'replace', 'null', null, null],
])('a %s in mode %s that holds %j and is given %j becomes %j', (store, mode, stored, value, written) => {
  expect(applied(mapping(store, mode), stored, value)).toBe(written);
});

test.each([
  ['set', '1.50', 1.5, undefined],
  ['set', '1000000000000000000000', 1e21, undefined],
  ['set', '1.00000000000000000001', 1, '1'],
  ['set', '"1.5"', 1.5, '1.5'],
  ['set', 'null', 0, '0'],
  ['set', '[]', 0, 'type_conflict'],
  ['add', '0.1', 0.2, '0.3'],
  ['add', '12345678901234567890.10', Big('0.01'), '12345678901234567890.11'],
  ['add', '5.0', 0, undefined],
  ['add', null, -50, '-50'],
  ['add', '""', 1e-7, '0.0000001'],
  ['add', '"100"', 5, 'type_conflict'],
  ['add', 'true', 5, 'type_conflict'],
])('a number in mode %s that holds %s and is given %s becomes %j', (mode, stored, value, written) => {
  expect(applied(mapping('custom', mode, 'number'), stored, value)).toBe(written);
});

test.each([
  ['add', '["b", "a"]', ['c', 'a'], '["b","a","c"]'],
  ['add', '["b", "a"]', ['a'], undefined],
  ['add', 'null', ['a'], '["a"]'],
  ['add', '"a, b"', ['c'], 'type_conflict'],
  ['add', '[1]', ['c'], 'type_conflict'],
  ['remove', '["a", "b"]', ['a', 'x'], '["b"]'],
  ['remove', '["a"]', ['a'], '[]'],
  ['remove', null, ['a'], undefined],
  ['set', '["a", "b"]', ['a', 'b'], undefined],
  ['set', '["a", "b"]', ['b'], '["b"]'],
  ['set', '"a, b"', ['a'], '["a"]'],
  ['set', '{"a": 1}', ['a'], 'type_conflict'],
  ['fill', '[]', ['a'], '["a"]'],
  ['fill', '["b"]', ['a'], undefined],
  ['replace', '["b"]', null, null],
])('a list in mode %s that holds %s and is given %j becomes %j', (mode, stored, value, written) => {
  expect(applied(mapping('custom', mode, 'list'), stored, value)).toBe(written);
});

test('attributes that are no object block a custom value, but not a field', () => {
  const decide = (store) => {
    const request = new FriendRows({ plan: { mappings: [mapping(store, 'set')] } }, 'agree');
    request.add({ number: 2 }, ['new']);
    return (
      request.decide({ id: '1', container: 'array', values: [null] })?.values ??
      request.objection.fault.reason
    );
  };
  expect([decide('custom'), decide('field')]).toEqual(['write_rejected', ['new']]);
});

test.each([
  ['list', 'add', '["a"]', '["a","b"]', 'added'],
  ['list', 'set', '["a"]', '["b","a"]', 'added'],
  ['list', 'set', '["a"]', '["b","c"]', 'overwritten'],
  ['list', 'set', '"a"', '["a","b"]', 'overwritten'],
  ['list', 'remove', '["a","b"]', '["a"]', 'overwritten'],
  ['list', 'add', '[]', '["a"]', 'filled'],
  ['number', 'add', '5', '7', 'added'],
  ['number', 'set', '5', '7', 'overwritten'],
])('a %s in %s that goes from %s to %s is %s', (kind, mode, from, to, effect) => {
  expect(effectOf(mapping('custom', mode, kind), from, to)).toBe(effect);
});
