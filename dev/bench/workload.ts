// The benchmark's friends and files: shuffled rows, four mapped columns, 5% unmatched and 2% invalid.
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { cmsSchemaSql } from '../../db/cms/schema.js';

/** The account with the many friends, and one with a thousand. */
export const BIG_ACCOUNT = 1;
export const SMALL_ACCOUNT = 2;
export const SMALL_ACCOUNT_FRIENDS = 1000;

export const UNIQUE_KEY = { field: 'mobile_no', csvColumn: 'Phone' };
export const MAPPINGS = [
  { csvColumn: 'Name', target: 'field.firstname' },
  { csvColumn: 'Email', target: 'field.email' },
  { csvColumn: 'Tier', target: 'custom.tier' },
  { csvColumn: 'Points', target: 'custom.points' },
];

const NAMES = ['สมชาย', 'มาลี', 'อนันต์', 'ปรียา', 'Anong', 'Kittisak', 'Nok'];
const TIERS = ['Gold', 'Silver', 'Bronze'];
/** Prime, so that multiplying by either visits every number once, in no order. */
const SHUFFLE = 7_368_787;
const PHONE_SPREAD = 15_485_863;

export type Row = (string | number)[];

function phoneOf(friend: number, prefix = '08'): string {
  return prefix + String((friend * PHONE_SPREAD) % 1e8).padStart(8, '0');
}

function customerRow(index: number, phone: string, validEmail: boolean): Row {
  const email = `user${index}${validEmail ? '@' : ' at '}example.com`;
  return [phone, NAMES[index % NAMES.length] ?? '', email, TIERS[index % TIERS.length] ?? '', index % 10_000];
}

export const FILES = {
  usual: (index: number, friend: number): Row =>
    customerRow(index, phoneOf(friend, index % 100 < 5 ? '09' : '08'), index % 100 < 98),
  failing: (index: number, friend: number): Row => customerRow(index, phoneOf(friend), false),
  oneFriend: (index: number): Row => customerRow(index, phoneOf(0), true),
};

export function* tableOf(kind: keyof typeof FILES, rows: number, friends: number): Generator<Row> {
  yield ['Phone', ...MAPPINGS.map(({ csvColumn }) => csvColumn)];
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

/** Makes a database that every measurement clones, so that all start from equal, fresh data. */
export async function seedTemplate(serverUrl: string, name: string, friends: number): Promise<void> {
  await runAll(serverUrl, [`create database ${name}`]);
  const insertFriends = (account: number, count: number): string => `
    insert into line_user (line_oa_id, organization_id, user_id, display_name, mobile_no, custom_attribute)
    select ${account}, 1, 'U' || md5(n::text), 'Friend ' || n,
      '08' || lpad((n * ${PHONE_SPREAD} % 100000000)::text, 8, '0'), '{"city": "Bangkok"}'
    from generate_series(0::bigint, ${count - 1}) n`;
  await runAll(new URL(name, serverUrl).href, [
    cmsSchemaSql(),
    `set app.skip_triggers = 'true'`,
    `insert into line_oa values (${BIG_ACCOUNT}, 1, 'Big', 'big'), (${SMALL_ACCOUNT}, 1, 'Small', 'small')`,
    `insert into attribute_definition (line_oa_id, key, data_type)
     select id, key, type from line_oa, (values ('tier', 'string'), ('points', 'number')) attribute (key, type)`,
    insertFriends(BIG_ACCOUNT, friends),
    insertFriends(SMALL_ACCOUNT, SMALL_ACCOUNT_FRIENDS),
    'vacuum (freeze, analyze)',
  ]);
}

async function runAll(url: string, statements: string[]): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}
