import { expect, test } from 'vitest';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { keyOf, orReason, readCell, readWith, TH } from './support.js';

const readKey = (kind, cell) => orReason(createKeyReader(keyOf(kind), TH)(cell));

test.each([
  ['lastname', ['ว******า', 'A**', '**', 'วิภา ศ***'], ['A*', '*A*']],
  ['email', ['b**e@example.com', 'b@**.com', '******', 'Ann <a***@b.co>'], ['a*b@b.co', 'A*** <a@b.co>']],
  ['custom.tier', ['กรุ***', '***4', '12/3 ถ.สุ****วิท'], ['***', '**VIP**', '4 ***', '5*']],
  ['custom.tags', ['vip, a***b'], ['vip, *****']],
  ['mobile_no', ['(+66)81*****78', '******78'], ['*', '0812345678']],
  ['custom.joined', ['19***-03-04'], ['2024-03-15']],
])('in %s, %j are masked and %j are not', (target, masked, others) => {
  expect([...masked, ...others].filter((cell) => readCell(target, cell) === 'masked_value')).toEqual(masked);
});

test('a mask refuses both parts of a name, and is no key', () => {
  expect(readWith('lastname', 'วิภา ศ**', { part: 'firstname' })).toBe('masked_value');
  const keys = [readKey('email', 'a**@b.co'), readKey('phone', '081***5678'), readKey('exact', 'M***1')];
  expect(keys).toEqual(Array(3).fill('masked_value'));
});

test('an option with stars is no mask', () => {
  expect(readWith('custom.level', 'a***', { options: ['A***'] })).toBe('A***');
});

test.each([
  ...[
    'noemail@noemail.com',
    'No.Email@shop.co.th',
    'no-mail@b.co',
    'no_reply@b.co',
    'NONE@b.co',
    'dummy@b.co',
  ],
  ...['test@test.com', 'test@test.co.th', 'gone@site.INVALID', 'Ann <noreply@b.co>', 'none@none'],
])('%j is no key and no value, and clears nothing', (cell) => {
  expect([readKey('email', cell), readWith('email', cell, { mode: 'replace' })]).toEqual([[], undefined]);
});

test.each(['nonet@b.co', 'no.ne@b.co', 'a.none@b.co', 'ann@noemail.com', 'test@b.co', 'a@invalid.co.id'])(
  '%j is an address',
  (cell) => expect([readKey('email', cell), readCell('email', cell)]).toEqual([[cell], cell]),
);

test('a filler email is no custom key either', () => expect(readKey('exact', 'none@b.co')).toEqual([]));

test.each(['0999999999', '080-000-0000', '+66 81 111 1111', 811111111, '02-222-2222'])(
  '%j finds nobody, and is not stored',
  (cell) =>
    expect([readKey('phone', cell), readCell('mobile_no', cell)]).toEqual(['no_match', 'filler_value']),
);

test('seven digits alike are a phone, and a filler beside it is set aside', () => {
  expect(readCell('mobile_no', '0891111111')).toBe('0891111111');
  expect(readKey('phone', '0999999999 / 0891111111')).toEqual(['0891111111']);
});

test.each([
  ['lastname', 'ว******า'],
  ['email', 'noemail@noemail.com'],
  ['mobile_no', '0999999999'],
  ['custom.joined', '1604-10-14'],
  ['custom.tier', 'undefined'],
  ['custom.tier', 'R&amp;D'],
  ['custom.tier', 'a\x07b'],
  ['lastname', 'เเก้ว'],
  ['custom.tags', 'ฝ้า, กระ|เเดด &amp; ลม'],
])('in %s, %j is stored as it is if `values` says so', (target, cell) => {
  expect([readWith(target, cell, { values: { [cell]: cell } })].flat()).toEqual([cell]);
  expect([readWith(target, cell)].flat()).not.toEqual([cell]);
});
