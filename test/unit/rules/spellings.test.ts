import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { controlIn, damageOf, isOrdinary, shortMaskIn } from '../../../rules/cells/damage.js';
import { applyTo } from '../../../rules/changes/stored-values.js';
import { createKeyReader } from '../../../rules/rows/keys.js';
import { keyOf, mappingFor, orCode, readWith, SEEDED, TH } from './support.js';

const readKey = (kind, cell) => orCode(createKeyReader(keyOf(kind), TH)(cell));

test.each([
  ['lastname', 'O&#039;Hara&nbsp;', {}, "O'Hara"],
  ['lastname', 'Mr.&nbsp;Ren&eacute; Lee', { part: 'firstname' }, 'René'],
  ['custom.tier', '&#xE17;&#3629;ง', {}, 'ทอง'],
  ['custom.tier', 'AT&T; a&copy=1 &amp &notes;', {}, 'AT&T; a&copy=1 &amp &notes;'],
  ['custom.tier', '&amp;lt;', {}, '&lt;'],
  ['custom.tier', 'a&#7;', {}, 'damaged_text.control'],
  ['custom.tags', 'R&amp;D, &quot;a, b&quot;', {}, ['R&D', 'a, b']],
  ['custom.tags', 'R&amp;amp;D;Q&A;x', {}, ['R&amp;D', 'Q&A', 'x']],
  ['custom.level', 'R&amp;D', { options: ['R&D'] }, 'R&D'],
  ['custom.level', 'R&amp;D', { options: ['R&amp;D'] }, 'R&amp;D'],
  ['custom.tier', 'R&amp;D', { values: { 'r&d': 'Lab' } }, 'Lab'],
  ['custom.total', '&euro;1&#44;200', {}, 1200],
  ['email', 'Ann &lt;a&#64;b.co&gt;', {}, 'a@b.co'],

  ...['a\x01b', '\x1b[0ma', 'a\x7f', 'a\x0bb', 'a\x92s'].map((cell) => [
    'custom.tier',
    cell,
    {},
    'damaged_text.control',
  ]),
  ['lastname', 'a\x08b', {}, 'damaged_text.control'],
  ['custom.tags', 'a, b\x1f', {}, 'damaged_text.control'],
  ['custom.tier', 'a\tb\r\nc\0d 😀', {}, 'a\tb\r\ncd 😀'],

  ['custom.vip', 'ยินยอม', {}, true],
  ['custom.vip', 'ไม่\u200bยินยอม', {}, false],
  ['lastname', 'ไม่\u200bระบุ', {}, undefined],
  ['mobile_no', 'p:+66812345678', {}, '0812345678'],
  ['mobile_no', '0812345678 ::: 0898765432', {}, 'invalid_mobile_no.several'],
])('in %s, %j with %j gives %j', (target, cell, options, result) => {
  expect(readWith(target, cell, options)).toEqual(result);
});

test.each([
  ['phone', '&#43;66812345678', ['0812345678']],
  ['phone', 'p:+66812345678', ['0812345678']],
  ['phone', '081-234-5678 ::: +66 89 876 5432', ['0812345678', '0898765432']],
  ['email', 'o&#39;hara@b.co', ["o'hara@b.co"]],
  ['exact', 'R&amp;D-1', ['R&D-1']],
  ['exact', 'M\x011', 'damaged_text.control'],
  ['exact', 'undefined', []],
])('the %s key of %j is %j', (kind, cell, keys) => expect(readKey(kind, cell)).toEqual(keys));

describe.each([
  ['ลำปาง', 'ล\u0e4d\u0e32ปาง'],
  ['น้ำ', 'น\u0e4d\u0e49\u0e32'],
  ['น้ำ', 'น\u0e49\u0e4d\u0e32'],
  ['แพร่', '\u0e40\u0e40พร่'],
  ['ขาประจำ', 'ขา\u200bประจำ'],
])('%s and its look-alike %j', (proper, alike) => {
  test.each([
    [proper, alike],
    [alike, proper],
  ])('are one option, entry, item, key and header: %j in the file', async (typed, known) => {
    expect(readWith('custom.level', typed, { options: [known] })).toBe(known);
    expect(readWith('custom.tags', `x, ${typed}, y`, { options: ['x', `${known}, y`] })).toEqual([
      'x',
      `${known}, y`,
    ]);
    expect(readWith('custom.tier', typed, { values: { [known]: 'x' } })).toBe('x');
    expect(readKey('exact', typed)).toEqual(readKey('exact', known));

    const after = (mode) => applyTo(mappingFor('custom.tags', { mode }), JSON.stringify([known]), [typed]);
    expect(['add', 'set', 'remove'].map(after)).toEqual([undefined, undefined, '[]']);
  });

  test('are stored one way in names and lists, and as typed in other text', () => {
    expect(readWith('lastname', alike)).toBe(proper);
    expect(readWith('lastname', `นาย${alike} ดี`, { part: 'firstname' })).toBe(proper);
    expect(readWith('custom.tags', `${alike}, ${proper}`)).toEqual([proper]);
    expect(readWith('custom.tier', alike)).toBe(alike);
  });
});

test('an emoji keeps its joiners', () =>
  expect(readWith('custom.tags', '👩\u200d💻')).toEqual(['👩\u200d💻']));

test('text that skips the checks has nothing for them to find', () => {
  const unit = fc.constantFrom(...'a "?*〃\x01\x85\ufffdÃ©', '#REF!', 'Err:502', 'เธก', 'เน', '**', '???');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 3 }), (text) => {
      expect(isOrdinary(text) && Boolean(damageOf(text) ?? controlIn(text) ?? shortMaskIn(text))).toBe(false);
    }),
    SEEDED,
  );
});
