// The benchmark's files: shuffled rows, four mapped columns, 5% unmatched and 2% invalid.
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';

/** The account with the many friends, and one with a thousand. */
export const BIG_ACCOUNT = 1;
export const SMALL_ACCOUNT = 2;
export const SMALL_ACCOUNT_FRIENDS = 1000;

export const UNIQUE_KEY = { field: 'mobile_no', csvColumn: 'Phone' };
export const FURTHER_KEYS = [
  { field: 'user_id', csvColumn: 'Id' },
  { field: 'custom.member', csvColumn: 'Member' },
];
export const MAPPINGS = [
  { csvColumn: 'Name', target: 'field.firstname' },
  { csvColumn: 'Email', target: 'field.email' },
  { csvColumn: 'Tier', target: 'custom.tier' },
  { csvColumn: 'Points', target: 'custom.points' },
];

const NAMES = ['สมชาย', 'มาลี', 'อนันต์', 'ปรียา', 'Anong', 'Kittisak', 'Nok'];
const TIERS = ['Gold', 'Silver', 'Bronze'];
/** Prime, so that multiplying by either visits every number once, in no order. */
export const SHUFFLE = 7_368_787;
export const PHONE_SPREAD = 15_485_863;
/** The least that gives none of ten million friends a filler, such as 0811111111. */
export const FIRST_PHONE = 11;

export type Row = (string | number)[];

export function phoneOf(friend: number, prefix = '08'): string {
  return prefix + String((friend * PHONE_SPREAD + FIRST_PHONE) % 1e8).padStart(8, '0');
}

function customerRow(index: number, phone: string, validEmail: boolean): Row {
  const email = `user${index}${validEmail ? '@' : ' at '}example.com`;
  return [phone, NAMES[index % NAMES.length] ?? '', email, TIERS[index % TIERS.length] ?? '', index % 10_000];
}

function usualRow(index: number, friend: number): Row {
  return customerRow(index, phoneOf(friend, index % 100 < 5 ? '09' : '08'), index % 100 < 98);
}

export const FILES = {
  usual: usualRow,
  quoted: (index: number, friend: number): Row => usualRow(index, friend).map((cell) => `"${cell}"`),
  nextNight: (index: number, friend: number): Row =>
    index % 100 === 50 ? usualRow(index, friend).with(-1, 10_000) : usualRow(index, friend),
  threeKeys: (index: number, friend: number): Row => {
    const member = index % 100 < 5 ? `x${friend}` : String(friend);
    return [...usualRow(index, friend), `U${createHash('md5').update(member).digest('hex')}`, `M${member}`];
  },
  failing: (index: number, friend: number): Row => customerRow(index, phoneOf(friend), false),
  oneFriend: (index: number): Row => customerRow(index, phoneOf(0), true),
};

export function usualOutcome(rows: number): { updated: number; noMatch: number; errors: number } {
  return { updated: (rows / 100) * 93, noMatch: (rows / 100) * 5, errors: (rows / 100) * 2 };
}

export function* tableOf(kind: keyof typeof FILES, rows: number, friends: number): Generator<Row> {
  const columns = [UNIQUE_KEY, ...MAPPINGS, ...(kind === 'threeKeys' ? FURTHER_KEYS : [])];
  yield columns.map(({ csvColumn }) => csvColumn);
  for (let index = 0; index < rows; index++) yield FILES[kind](index, (index * SHUFFLE) % friends);
}

export function* userIds(rows: number): Generator<Row> {
  for (let index = 0; index < rows; index++)
    yield [`U${createHash('md5').update(`new ${index}`).digest('hex')}`];
}

export function writeCsv(path: string, rows: Iterable<Row>): Promise<void> {
  function* pieces(): Generator<string> {
    let text = '';
    for (const row of rows) {
      text += `${row.join()}\n`;
      if (text.length < 1 << 16) continue;
      yield text;
      text = '';
    }
    yield text;
  }
  return pipeline(pieces(), createWriteStream(path));
}
