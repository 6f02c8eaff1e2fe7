// No rule for titles, masks, fillers or look-alikes may cost a real name.
import { allLocales } from '@faker-js/faker';
import { describe, expect, test } from 'vitest';
import { readColumn } from './support.js';

const textsIn = (data) => (typeof data === 'string' ? [data] : Object.values(data ?? {}).flatMap(textsIn));

function namesIn(locales: string, list: string): string[] {
  const names = locales.split(' ').flatMap((locale) => textsIn(allLocales[locale].person[list]));
  // Faker's own Ömer is garbled.
  const real = names.filter((name) => name !== 'Ã\u0096mer');
  return [...new Set(real.map((name) => name.trim().normalize()))];
}

/** Each name that is read as something else, with its reading. */
function changed(names: string[], cellOf: (name: string) => string, target: string, options = {}) {
  const readings = readColumn(target, names.map(cellOf), options).flat();
  return Object.fromEntries(
    names.map((name, at) => [name, readings[at]]).filter(([name, read]) => name !== read),
  );
}

const isOneWord = (name) => !/\s/.test(name);
/** Faker's lists have this look-alike themselves. */
const MENDED = { เเพรวนภา: 'แพรวนภา' };

describe.each([
  ['Thai', 'th', MENDED],
  ['Japanese', 'ja', {}],
  ['European', 'cs_CZ da de en es fi fr hr hu it lv nb_NO nl pl pt_PT ro sk sv tr', {}],
])('%s names', (_, locales, mended) => {
  const [firsts, lasts] = ['first_name', 'last_name'].map((list) => namesIn(locales, list));

  test.each(['lastname', 'custom.tags'])('go whole into %s', (target) => {
    expect(firsts.length).toBeGreaterThan(100);
    expect(changed([...firsts, ...lasts], String, target)).toEqual(mended);
  });

  test('lose no title that they do not have', () => {
    const names = firsts.filter(isOneWord);
    expect(changed(names, (name) => `${name} Lee`, 'lastname', { part: 'firstname' })).toEqual(mended);
    expect(changed(lasts, (name) => `Ann ${name}`, 'lastname', { part: 'lastname' })).toEqual({});
  });
});

test.each(['นาย', 'นาง', 'นางสาว', 'น.ส.', 'นส', 'คุณ', 'ว่าที่ ร.ต.', 'ผศ.ดร.', 'นายแพทย์'])(
  'Thai names come back whole after %j',
  (title) => {
    // Nobody can tell นาง สาวตา from นางสาว ตา.
    const names = namesIn('th', 'first_name').filter((name) => /^[ก-๎]+$/.test(name) && name !== 'สาวตา');
    expect(changed(names, (name) => `${title}${name} ใจดี`, 'lastname', { part: 'firstname' })).toEqual(
      MENDED,
    );
  },
);
