import { readFile } from 'node:fs/promises';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Friendmap } from '../../dev/site/processes.js';
import {
  attributesOf,
  createAccount,
  errorLog,
  friendsOf,
  phone,
  runJob,
  skippedRows,
  useSite,
} from '../support/cms.js';
import { inline, row, workbookOf } from '../unit/files/support.js';

const MIB = 1024 ** 2;
const HEAP_MIB = 160;
const site = useSite(['bridge']);

/** The tests of a block share one worker with these settings. */
function useWorker(settings) {
  let worker: Friendmap;
  beforeAll(async () => {
    worker = await site.start('worker', settings);
  });
  // Killed, it would leave its polls open at Temporal, and the next block's first tasks would go to them.
  afterAll(() => worker.stop('SIGTERM'));
}

describe('in Thailand, with LEGACY_ENCODING and a small heap', () => {
  useWorker({ LEGACY_ENCODING: 'windows-874', NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` });

  test.concurrent("a chosen sheet of LibreOffice's workbook", async () => {
    const account = await createAccount(site, { friends: 3 });
    const file = await readFile(new URL('../unit/files/fixtures/libreoffice-sheets.xlsx', import.meta.url));
    const map = { Tier: 'custom.tier', Total: 'custom.total', Joined: 'custom.joined' };

    const unchosen = await runJob(site, account, { file, map });
    expect(unchosen.stats.error).toEqual({
      code: 'missing_column',
      message: expect.stringContaining('"สมาชิก"'),
    });

    const job = await runJob(site, account, { file, map, options: { sheet: 'สมาชิก' } });
    expect(await skippedRows(site, job.error_log_path)).toEqual({
      6: 'spreadsheet_error',
      7: 'invalid_mobile_no',
    });
    expect(await attributesOf(site, account)).toEqual([
      { tier: 'ทองคำ', total: 1.234, joined: '2024-04-03' },
      { tier: 'Privilège', total: 25000, joined: '2024-03-15' },
      null,
    ]);
  });

  test.concurrent.each([
    ['windows-874', 'ทองคำ', {}],
    ['utf-8', 'ทองคำ', {}],
    ['windows-1252', 'Privilège', { encoding: 'iso-8859-1' }],
  ])('a file in %s', async (encoding, tier, options) => {
    const account = await createAccount(site, { friends: 1 });
    const text = `Phone,Tier\r\n${phone(1)},${tier}\r\n`;
    const file = encoding === 'utf-8' ? text : Buffer.from(createSinglebyteEncoder(encoding)(text));
    await runJob(site, account, { file, options });
    expect(await attributesOf(site, account)).toEqual([{ tier }]);
  });

  test.concurrent('an error log opens safely, and imports once it is corrected', async () => {
    const account = await createAccount(site, { friends: 5 });
    const header = ['Phone', 'ระดับ', 'Email', 'Total', 'Joined'];
    const map = { ระดับ: 'custom.tier', Email: 'email', Total: 'custom.total', Joined: 'custom.joined' };
    const file = stringify([
      header,
      [phone(1), 'เงิน', '', '12,5', '25/03/2024'],
      ['+66800000002', 'ทองคำ', 'สมชาย at shop', '5', '03/04/2024'],
      [phone(3), '=1+1', '@shop', '-5', ''],
      [phone(4), 'Gold', '', '1', '200', '05/06/2024'],
      [phone(5), 'Gold', '', '1,234', ''],
    ]);
    const logOf = async (job) => {
      const bytes = await site.getFile(job.error_log_path);
      expect(bytes.toString('hex', 0, 3)).toBe('efbbbf');
      const [names, ...rows] = parse(bytes, { bom: true });
      expect(names).toEqual([...header, 'import_row', 'import_reason', 'import_message', 'import_notes']);
      return { text: bytes.toString(), rows };
    };

    const first = await logOf(await runJob(site, account, { file, map }));
    expect(first.rows.map((cells) => cells.slice(0, -2))).toEqual([
      ["'+66800000002", 'ทองคำ', 'สมชาย at shop', '5', '03/04/2024', '3', 'invalid_email'],
      [phone(3), "'=1+1", "'@shop", '-5', '', '4', 'invalid_email'],
      [phone(4), 'Gold', '', '1', '200 [>>] 05/06/2024', '5', 'malformed_row'],
      [phone(5), 'Gold', '', '1,234', '', '6', 'ambiguous_number'],
    ]);

    const corrected = first.text
      .replace('สมชาย at shop', 'two@shop.example')
      .replace("'@shop", 'three@shop.example')
      .replace('1,200 [>>] ', '1200,');
    const second = await logOf(await runJob(site, account, { file: corrected, map }));
    expect(second.rows.map((cells) => cells.at(-3))).toEqual(['ambiguous_number']);

    const decided = { ...map, Total: { target: 'custom.total', decimal: ',' } };
    expect(await runJob(site, account, { file: second.text, map: decided })).toMatchObject({
      status: 'success',
    });
    expect(await attributesOf(site, account)).toEqual([
      { tier: 'เงิน', total: 12.5, joined: '2024-03-25' },
      { tier: 'ทองคำ', total: 5, joined: '2024-04-03' },
      { tier: '=1+1', total: -5 },
      { tier: 'Gold', total: 1200, joined: '2024-06-05' },
      { tier: 'Gold', total: 1.234 },
    ]);
  });

  test.concurrent('backslashes, tabs and control characters arrive unchanged, and NULs are dropped', async () => {
    const texts = [
      '\\N\\N',
      'a\\tb\\',
      '\\.',
      'a\tb\r\nc',
      '\x1d',
      '\x1d"a"',
      'a\x1eb',
      '\x1f1\x1f',
      '\0a\0b',
      '{"a",NULL}',
    ];
    const stored = texts.map((text) => text.replaceAll('\0', ''));
    // A control character is damage, unless `values` vouches for it.
    const values = Object.fromEntries(stored.map((text) => [text, text]));
    const keyOf = (text) => text.replace(/[^\0\t\r\n -~]/g, (sign) => encodeURI(sign));
    const friends = stored.map((text) => ({ custom_attribute: { member_id: keyOf(text) } }));
    const account = await createAccount(site, { friends });
    const rows = texts.flatMap((text) => [
      [keyOf(text), text, text],
      [`no ${text}`, text, text],
    ]);
    const job = await runJob(site, account, {
      file: stringify([['Member', 'Text', 'Un\0used\x1e'], ...rows], { quoted: true }),
      key: ['Member', 'custom.member_id'],
      map: { Text: { target: 'firstname', values }, text: { target: 'custom.tier', values } },
    });

    const after = await friendsOf(site, account);
    expect(after.map((friend) => friend.firstname)).toEqual(stored);
    expect(after.map((friend) => friend.custom_attribute.tier)).toEqual(stored);
    expect((await errorLog(site, job.error_log_path)).map((row) => row['Unused\x1e'])).toEqual(stored);
  });

  const csv = (...parts) =>
    Buffer.concat([`Phone,Tier\n${phone(1)},Gold\n`, ...parts].map((part) => Buffer.from(part)));
  const workbook = (rows) => workbookOf(row('Phone', 'Tier') + row(phone(1), 'Gold') + rows);
  const unzippingTo = async (size) => {
    const zip = await workbook('');
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };

  test.each([
    ['an endless quoted cell', () => csv('1,"', Buffer.alloc(16 * MIB, 'a')), 'file_too_large', 'Row 3'],
    [
      'a quote that swallows every row',
      () => csv('1,"', Buffer.alloc(4 * MIB, '2,b\n')),
      'malformed_file',
      'line 3',
    ],
    ['endless separators', () => csv(Buffer.alloc(4 * MIB, ',')), 'file_too_large', '1 MiB'],
    ['1,001 columns', () => csv(`1${',x'.repeat(1000)}`), 'file_too_large', '1,000 columns'],
    ['20 million rows and one', () => csv(Buffer.alloc(40_000_000, '1\n')), 'file_too_large', '20 million'],
    [
      "a workbook's endless cell",
      () => workbook(`<row>${inline('a'.repeat(16 * MIB))}</row>`),
      'file_too_large',
      '1 MiB',
    ],
    ['a workbook past 2 GiB once unzipped', () => unzippingTo(2 ** 31), 'file_too_large', '2 GiB'],
  ])('%s is refused, and nothing is written', async (_, makeFile, code, words) => {
    const account = await createAccount(site, { friends: 1 });
    const job = await runJob(site, account, { file: await makeFile() });
    expect(job).toMatchObject({
      status: 'failed',
      stats: { error: { code, message: expect.stringContaining(words) } },
    });
    expect(await attributesOf(site, account)).toEqual([null]);
  });
});

describe.each([
  {
    COUNTRY: 'JP',
    stored: ['090-1234-5678', '+81 80 1111 2222', '０３－１２３４－５６７８', '+66 81 234 5678'],
    keys: ['+819012345678', '8011112222', '(03) 1234 5678', '+66812345678'],
    typed: ['+81 70-1234-5678', '090-1234-567'],
    national: '07012345678',
  },
  {
    COUNTRY: 'TW',
    stored: ['0912-345-678', '+886 933 111 222', '(02) 2345-6789', '+66 81 234 5678'],
    keys: ['886912345678', '933111222', '+886 2 2345 6789', '+66812345678'],
    typed: ['+886 955 123 456', '0912-345-67'],
    national: '0955123456',
  },
])('with COUNTRY=$COUNTRY', ({ COUNTRY, stored, keys, typed, national }) => {
  useWorker({ COUNTRY });

  test('phones match in any spelling, and are written in national form', async () => {
    const account = await createAccount(site, { friends: stored.map((mobile_no) => ({ mobile_no })) });
    const file = stringify([
      ['Phone', 'Tier', 'New'],
      ...keys.map((key, index) => [key, 'Gold', typed[index]]),
    ]);
    const job = await runJob(site, account, { file, map: { Tier: 'custom.tier', New: 'mobile_no' } });

    expect(await skippedRows(site, job.error_log_path)).toEqual({ 3: 'invalid_mobile_no' });
    const friends = await friendsOf(site, account);
    expect(friends.map((friend) => friend.mobile_no)).toEqual([national, ...stored.slice(1)]);
    expect(friends.map((friend) => friend.custom_attribute?.tier)).toEqual([
      'Gold',
      undefined,
      'Gold',
      'Gold',
    ]);
  });
});
