import { allLocales } from '@faker-js/faker';
import { expect, test } from 'vitest';
import { readColumn } from './support.js';

function split(cells, options = {}) {
  const [firsts, lasts] = ['firstname', 'lastname'].map((part) =>
    readColumn('lastname', cells, { part, ...options }),
  );
  return firsts.map((first, index) => [first, lasts[index]]);
}

const UNTITLED = ['สมชาย ใจดี', 'สมหญิง ใจดี'];
const TITLED = ['นายสมชาย ใจดี', 'นางสมหญิง ใจดี'];

test.each([
  ...['นาง ', 'นางสาว  ', 'คุณ\u00a0', 'น.ส.', 'น.ส. ', 'น.ส ', 'นส.', 'ด.ญ.', 'ผศ.ดร.', 'นาง ดร. ', ''].map(
    (title) => [`${title}วิภา ณ อยุธยา`, ['วิภา', 'ณ อยุธยา']],
  ),
  ...['Mr ', 'MRS. ', 'ms.', 'Miss ', 'Dr. '].map((title) => [`${title}Jo van Dijk`, ['Jo', 'van Dijk']]),
  ['Drew  Mrazek', ['Drew', 'Mrazek']],
  ['Smith, Mr. John Paul', ['John Paul', 'Smith']],
  ['สมชาย, ใจดี', ['สมชาย', 'ใจดี']],
  ['ใจดี, นาย สมชาย', ['สมชาย', 'ใจดี']],
  ['John Smith, Jr.', ['John', 'Smith, Jr.']],
  ['Missy Elliot', ['Missy', 'Elliot']],
  ['山田\u3000太郎', ['山田', '太郎']],
  ['คุณากร ศรีสุข', ['คุณากร', 'ศรีสุข']],
  ['คุณัญญา ศรีสุข', ['คุณัญญา', 'ศรีสุข']],
  ['นายิกา ศรีสุข', ['นายิกา', 'ศรีสุข']],
  ['นาย คุณวุฒิ ศรีสุข', ['คุณวุฒิ', 'ศรีสุข']],
  ['คุณ มาลี', ['มาลี', undefined]],
  ['มาลี -', ['มาลี', undefined]],
  ['นาย', [undefined, undefined]],
  ['ไม่ระบุ', [undefined, undefined]],
  ['????? ????', ['damaged_text', 'damaged_text']],
])('%j is %j in any column', (cell, parts) => {
  expect([split([cell, ...UNTITLED])[0], split([cell, ...TITLED])[0]]).toEqual([parts, parts]);
});

test.each([
  ['นางสาววิภา', 'วิภา'],
  ['นางสาวิตรี', 'สาวิตรี'],
  ['นายเอก', 'เอก'],
  ['นายคุณากร', 'คุณากร'],
  ['คุณภัทร', 'ภัทร'],
])('%j loses its title only where most names have one', (first, bare) => {
  const cell = `${first} ใจดี`;
  expect(split([cell, ...TITLED, '', '-', 'N/A', 'ไม่มี'])[0]).toEqual([bare, 'ใจดี']);
  expect(split([cell, ...UNTITLED])[0]).toEqual([first, 'ใจดี']);
  expect(split([cell, UNTITLED[0]])[0]).toEqual([first, 'ใจดี']);
});

test('one word leaves the last name alone, even in replace mode', () => {
  expect(split(['มาลี', ''], { mode: 'replace' })).toEqual([
    ['มาลี', undefined],
    [null, null],
  ]);
});

test('only the part must fit its column', () => {
  expect(readColumn('firstname', ['Mr Bob Longname', 'Robert B'], { part: 'firstname' })).toEqual([
    'Bob',
    'too_long',
  ]);
});

test.each(['', 'นาย', 'นาง', 'นางสาว', 'น.ส.', 'คุณ'])('real Thai names come back whole after %j', (title) => {
  const names = Object.values(allLocales.th.person.first_name)
    .flat()
    // Nobody can tell นาง สาวตา from นางสาว ตา.
    .filter((name) => /^[ก-๎]+$/.test(name) && name !== 'สาวตา');
  const firsts = readColumn(
    'lastname',
    names.map((name) => `${title}${name} ใจดี`),
    { part: 'firstname' },
  );
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name, index) => firsts[index] !== name.normalize())).toEqual([]);
});
