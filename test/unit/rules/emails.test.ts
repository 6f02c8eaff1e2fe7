import { fakerDE, fakerEN, fakerJA, fakerTH } from '@faker-js/faker';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCell, readWith, SEEDED } from './support.js';

const read = (cell) => readWith('email', cell, { maxLength: 255 });

test.each([
  ...[
    'a@b.co\u00a0',
    'ａ＠ｂ．ｃｏ',
    'mailto:a@b.co',
    'MAILTO:a@b.co',
    'Ann R <a@b.co>',
    '"R, Ann" <a@b.co>',
  ],
  ...['<a@b.co>', '"a@b.co"', "'a@b.co'", '“a@b.co”', '(a@b.co)', '[ a@b.co ]', 'a@b.co.', '<a@b.co>.'],
  ...['『a@b.co』', '《a@b.co》', '「a@b.co」', '«a@b.co»', '„a@b.co“', '`a@b.co`'],
  ...['มาลี <mailto:a@b.co>', 'a@b.co<mailto:a@b.co>', "'A@b.co' <a@b.co>", 'Ann @ Shop <a@b.co>'],
])('%j is a@b.co', (cell) => expect(read(cell)).toBe('a@b.co'));

test.each([
  ...[
    'Ann+1@Shop.co.th',
    "o'brien@shop.example",
    'a=b&c@shop-1.example',
    'josé@müller.example',
    'nonet@b.co',
  ],
  ...['สมชาย@ตัวอย่าง.ไทย', 'info@ร้าน.com', 'a@xn--12c.xn--o3cw4h', 'a..b.@docomo.ne.jp', 'a.@ezweb.ne.jp'],
])('%j is kept as typed', (cell) => expect(read(cell)).toBe(cell));

test.each([
  ...[
    ...[
      'ann at shop',
      'a@b',
      'a@b.',
      'a@.b',
      'a@b..co',
      'a@b.co..',
      '@b.co',
      'a@@b.co',
      'a b@b.co',
      '(a@b.co',
      5,
    ],
    ...[
      '.a@b.co',
      'a.@b.co',
      'a..b@b.co',
      'a.@notdocomo.ne.jp',
      '..@docomo.ne.jp',
      'a@b_c.co',
      'a@b.co(work)',
    ],
    ...['a@b.co/', 'mailto:a@b.co?subject=x', 'Ann <a@b.co', 'ิำำ@b.co'],
  ].map((cell) => [cell, 'invalid_email']),
  ...['a@b.c,d@e.f', 'a@b.co; Bee <d@e.co>', 'a@b.co d@e.co'].map((cell) => [cell, 'invalid_email.several']),
  ...['a\u200b@b.co', 'a@b\u00ad.co', 'a\u0001b@b.co'].map((cell) => [
    cell,
    'invalid_email.hidden_character',
  ]),
  ...['ฟbee@b.co', 'bee๑@b.co', 'bee@b.coท', 'bee@gmail.แนท'].map((cell) => [cell, 'invalid_email.keyboard']),
  ['josÃ©@b.co', 'damaged_text.garbled'],
  ['?????@b.co', 'damaged_text'],
])('%j is %s', (cell, code) => expect(read(cell)).toBe(code));

test('an address must fit its column, once it is unwrapped', () => {
  expect(readCell('email', `${'a'.repeat(30)}@b.c`)).toBe('too_long');
  expect(readCell('email', `${'a'.repeat(30)} <a@b.c>`)).toBe('a@b.c');
});

test('ordinary addresses pass', () => {
  const addresses = [fakerEN, fakerDE, fakerJA, fakerTH].flatMap((faker) => {
    faker.seed(SEEDED.seed);
    return Array.from({ length: 250 }, () => faker.internet.email({ provider: 'shop.example' }));
  });
  expect(addresses.filter((address) => read(address) !== address)).toEqual([]);
});

test('an address that is accepted reads as itself, and has no empty part', () => {
  const part = fc.string({
    unit: fc.constantFrom(...'aaaaaa..."\'<>( ', 'mailto:'),
    minLength: 1,
    maxLength: 3,
  });
  let accepted = 0;
  fc.assert(
    fc.property(part, part, part, (user, domain, ending) => {
      const address = read(`${user}@${domain}.${ending}`);
      if (!address.includes('@')) return;
      accepted++;
      expect(address).toMatch(/^[a']+(?:\.[a']+)*@a+(?:\.a+)+$/);
      expect(read(address)).toBe(address);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  expect(accepted).toBeGreaterThan(20);
});
