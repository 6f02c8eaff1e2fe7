import { createSinglebyteDecoder, createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { allLocales } from '@faker-js/faker';
import { expect, test } from 'vitest';
import { createCellReader } from '../../../rules/cells/read.js';
import { mappingFor, orReason, readWith, TH } from './support.js';

const read = createCellReader(mappingFor('custom.tier'), TH, {});
const isCaught = (text) => orReason(read(text)) === 'damaged_text';

test.each([
  ...['à¸¡à¸²', 'Ã©', 'JosÃ©', 'JOSÃ‰', 'BJÃ–RN', 'CittÃ\u00a0', 'Itâ€™s', 'ç”°ä¸\u00ad', 'Gold ðŸ˜€', 'Â£5'],
  ...['เธกเธฒเธฅเธต', 'เน€เธญ', 'Khun เธกเธฒ', 'ÁÒÅÕ', 'ÊÁªÒÂ ã¨´Õ', '12/3 ¶.ÊØ¢ØÁÇÔ·', 'K.ÊÁªÒÂ'],
])('%j is garbled', (cell) => expect(readWith('custom.tier', cell)).toBe('damaged_text.garbled'));

test.each(['สม\ufffdชาย', 'Ann ?????', '12/3 ???? Bangkok', 'Mr.?????', '?.?.????', '(???)'])(
  '%j has lost letters',
  (cell) => expect(readWith('custom.tier', cell)).toBe('damaged_text'),
);

test.each([
  ...['เธียรชัย', 'เธอคือใคร???', 'เอเธนส์', 'อาเธน่า', 'เนเธอร์แลนด์', 'เนเน่', 'เมเธนี', 'เนตรนภา', 'เธอ…เธอ'],
  ...[
    'Ñúñez Þórðarson',
    'SÃO JOÃO',
    '“IRMÃ”',
    'IRMÃ\u00a0MARIA',
    'CAFÉ®',
    'JOSÉ’S',
    '«\u00a0été\u00a0»',
    'Tomáš’s',
  ],
  ...['PÅ…', 'jäääär', 'ÅÄÖ', 'ÆØÅ', '«À»', '2½×3¼', '¡¡¡Hola!!!', 'Ø12 ±0.5°', 'VÝŠKA', 'Nguyễn Thị Ánh'],
  ...['Really???', 'ok...???', 'A ?? B', '°º¤ø Ann ø¤º°'],
])('%j is real', (cell) => expect(readWith('custom.tier', cell)).toBe(cell));

/** Every name of a person or place that faker has for some locales. */
function namesIn(locales: string[]): string[] {
  const texts = (data) => (typeof data === 'string' ? [data] : Object.values(data ?? {}).flatMap(texts));
  const names = locales.flatMap((locale) => texts([allLocales[locale].person, allLocales[locale].location]));
  // Faker's own Ömer is garbled.
  return [...new Set(names)].filter((name) => /[^ -~]/.test(name) && !/\{\{|^Ã\u0096mer$/.test(name));
}

const THAI = namesIn(['th']);
const JAPANESE = namesIn(['ja']);
const EUROPEAN = namesIn(
  'cs_CZ da de de_AT de_CH es fi fr hr hu it lv nb_NO nl pl pt_PT ro sk sv tr'.split(' '),
);
const OTHER = namesIn(['vi', 'zh_TW', 'ko', 'ru', 'el', 'pt_BR']);

test.each([
  ['Thai', THAI],
  ['Japanese', JAPANESE],
  ['European', EUROPEAN],
  ['other', OTHER],
])('no real %s name is caught', (_, names) => {
  expect(names.length).toBeGreaterThan(500);
  const spellings = names.flatMap((name) => [name, name.toUpperCase(), `“${name.toUpperCase()}”`]);
  expect(spellings.filter(isCaught)).toEqual([]);
});

const utf8As = (encoding) => (name) => createSinglebyteDecoder(encoding, true)(Buffer.from(name));
const thaiAsWestern = (name) =>
  createSinglebyteDecoder('windows-1252')(createSinglebyteEncoder('windows-874')(name));

test.each([
  ['Thai UTF-8 read as Windows-1252', THAI, utf8As('windows-1252'), 1],
  ['Thai UTF-8 read as Windows-874', THAI, utf8As('windows-874'), 1],
  ['Windows-874 read as Windows-1252', THAI.filter((name) => /^[ -~ก-๛]+$/.test(name)), thaiAsWestern, 0.99],
  ['Japanese UTF-8 read as Windows-1252', JAPANESE, utf8As('windows-1252'), 0.99],
  ['European UTF-8 read as Windows-1252', EUROPEAN, utf8As('windows-1252'), 0.99],
  ['other UTF-8 read as Windows-1252', OTHER, utf8As('windows-1252'), 0.99],
])('%s is caught', (_, names, garble, share) => {
  const missed = names.filter((name) => !isCaught(garble(name)));
  expect(1 - missed.length / names.length).toBeGreaterThanOrEqual(share);
});
