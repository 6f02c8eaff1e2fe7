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
  ...[
    ...['นาย', 'นางสาว', 'เด็กหญิง', 'นายแพทย์', 'แพทย์หญิง ', 'คุณหญิง', 'นส', 'นส ', 'น.ส', 'น. ส. ', 'ด.ญ'],
    ...['อ.', 'ร.ต.อ.', 'พล.ต.ท. ', 'ร.ต.อ ', 'น.สพ.', 'ม.ร.ว.', 'ร.ต.หญิง ', 'พ.ต.อ.หญิง', 'ศ. ดร. นพ. '],
    ...['ว่าที่ ร.ต.', 'ว่าที่ร.ต. ', 'ว่าที่ร้อยตรีหญิง', 'รศ.ดร.คุณหญิง ', 'ดร.นางสาว', 'Prof. พญ.', 'คุณ นาย'],
    ...['เเพทย์หญิง', 'นาง\u200bสาว\u200b'],
  ].map((title) => [`${title}วิภา ศรีสุข`, ['วิภา', 'ศรีสุข']]),
  ...['Prof ', 'Prof. Dr. ', 'Assoc. Prof. Dr.', 'Mr. Dr '].map((title) => [`${title}Jo Lee`, ['Jo', 'Lee']]),
  ['Profit Lee', ['Profit', 'Lee']],
  ['นายคุณากร ศรีสุข', ['คุณากร', 'ศรีสุข']],
  ['นางสาวนางนวล ศรีสุข', ['นางนวล', 'ศรีสุข']],
  ['น.ส.หญิงฤทัย ศรีสุข', ['หญิงฤทัย', 'ศรีสุข']],
  ['ร.ต.หญิง ศรีสุข', ['หญิง', 'ศรีสุข']],
  ['สมพร ก.', ['สมพร', 'ก.']],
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
  ['นางวิภา', 'วิภา'],
  ['นางสาวิตรี', 'สาวิตรี'],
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

test('a name that is mapped to itself keeps what looks like a title', () => {
  const values = { 'นายพล ใจดี': 'นายพล ใจดี', x: 'นายเอก ใจดี' };
  expect(split(['นายพล ใจดี', 'x'], { values })).toEqual([
    ['นายพล', 'ใจดี'],
    ['เอก', 'ใจดี'],
  ]);
});
