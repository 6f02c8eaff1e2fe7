// The friends that the benchmark's files are imported onto.
import pg from 'pg';
import { cmsSchemaSql } from '../../db/cms/schema.js';
import { BIG_ACCOUNT, FIRST_PHONE, PHONE_SPREAD, SMALL_ACCOUNT, SMALL_ACCOUNT_FRIENDS } from './workload.js';

const DIGITS = `lpad(((n * ${PHONE_SPREAD} + ${FIRST_PHONE}) % 100000000)::text, 8, '0')`;
const PLAIN = {
  phone: `'08' || ${DIGITS}`,
  name: 'null',
  email: 'null',
  attributes: `'{"city": "Bangkok"}'`,
};

/** What friend `n` has stored, in SQL. */
const POPULATIONS = {
  plain: PLAIN,
  international: { ...PLAIN, phone: `'+668' || ${DIGITS}` },
  members: { ...PLAIN, attributes: `jsonb_build_object('city', 'Bangkok', 'member', 'M' || n)` },
  customers: {
    ...PLAIN,
    name: `(array['สมชาย', 'มาลี', 'อนันต์', 'ปรียา', 'Anong', 'Kittisak', 'Nok'])[n % 7 + 1]`,
    email: `'user' || n || '@example.com'`,
    attributes: `jsonb_build_object('member', 'M' || n, 'points', n % 10000, 'tier', (array['Gold', 'Silver', 'Bronze'])[n % 3 + 1])`,
  },
};
export type Population = keyof typeof POPULATIONS;

/** Makes a database that every measurement clones, so that all start from equal, fresh data. */
export async function seedTemplate(
  serverUrl: string,
  name: string,
  population: Population,
  friends: number,
): Promise<void> {
  await runAll(serverUrl, [`create database ${name}`]);
  const { phone, name: firstname, email, attributes } = POPULATIONS[population];
  const insertFriends = (account: number, count: number): string => `
    insert into line_user (line_oa_id, organization_id, user_id, display_name, firstname, email, mobile_no, custom_attribute)
    select ${account}, 1, 'U' || md5(n::text), 'Friend ' || n, ${firstname}, ${email}, ${phone}, ${attributes}
    from generate_series(0::bigint, ${count - 1}) n`;
  await runAll(new URL(name, serverUrl).href, [
    cmsSchemaSql(),
    `set app.skip_triggers = 'true'`,
    `insert into line_oa values (${BIG_ACCOUNT}, 1, 'Big', 'big'), (${SMALL_ACCOUNT}, 1, 'Small', 'small')`,
    `insert into attribute_definition (line_oa_id, key, data_type)
     select id, key, type
     from line_oa, (values ('tier', 'string'), ('points', 'number'), ('member', 'string')) attribute (key, type)`,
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
