// An invented account, its friends, and files to import onto them.
// `npx tsx dev/sample-data.ts` writes the files into examples/ again.

import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { stringify } from 'csv-stringify/sync';
import pg from 'pg';
import { customerRows, lineIdRows } from './samples/customers.js';
import { earnedPoints, eventGuests } from './samples/lists.js';
import { priceForEachItem, totalOnEachRow, totalOnFirstRow } from './samples/orders.js';
import { CUSTOMERS, type Example, friendOf, MEMBERS, TIERS } from './samples/people.js';
import { tillMembers } from './samples/till.js';
import { shopCustomers, shopOrders } from './samples/web-shop.js';

const ATTRIBUTES = [
  { key: 'member_tier', label: 'ระดับสมาชิก', data_type: 'select', options: TIERS },
  { key: 'points', label: 'คะแนนสะสม', data_type: 'number' },
  { key: 'member_since', label: 'วันที่สมัครสมาชิก', data_type: 'date' },
  { key: 'member_no', label: 'รหัสสมาชิก', data_type: 'string' },
  { key: 'birthday', label: 'วันเกิด', data_type: 'date' },
  { key: 'tags', label: 'แท็ก', data_type: 'list' },
  { key: 'total_spent', label: 'ยอดซื้อรวม', data_type: 'number' },
  { key: 'order_count', label: 'จำนวนคำสั่งซื้อ', data_type: 'number' },
  { key: 'last_order', label: 'วันที่ซื้อล่าสุด', data_type: 'date' },
];

/** The files of docs/recipes.md. */
export const EXAMPLES: Record<string, () => Example> = {
  'event-guests.csv': eventGuests,
  'earned-points.csv': earnedPoints,
  'shop-orders.csv': shopOrders,
  'orders-total-on-each-row.csv': totalOnEachRow,
  'orders-total-on-first-row.csv': totalOnFirstRow,
  'orders-price-for-each-item.csv': priceForEachItem,
  'till-members.csv': tillMembers,
  'shop-customers.csv': shopCustomers,
};

/** Creates the account, its attributes and its friends, and returns the account's id. */
export async function createSampleAccount(databaseUrl: string): Promise<number> {
  const friends = [...CUSTOMERS, ...MEMBERS].flatMap((n) => friendOf(n) ?? []);
  const client = new pg.Client({ connectionString: databaseUrl });
  await client.connect();
  try {
    await client.query("set app.skip_triggers = 'true'");
    const { rows } = await client.query(
      `with account as (
         insert into line_oa (organization_id, name, line_oa_hash) values (1, 'ร้านกาแฟตัวอย่าง', 'sample')
         returning id, organization_id
       ), attributes as (
         insert into attribute_definition (line_oa_id, key, label, data_type, options)
         select account.id, key, label, data_type, options
         from account, jsonb_populate_recordset(null::attribute_definition, $1)
       ), friends as (
         insert into line_user (line_oa_id, organization_id, user_id, display_name, mobile_no, email, custom_attribute)
         select account.id, account.organization_id, user_id, display_name, mobile_no, email, custom_attribute
         from account, jsonb_populate_recordset(null::line_user, $2)
       )
       select id from account`,
      [JSON.stringify(ATTRIBUTES), JSON.stringify(friends)],
    );
    return rows[0].id;
  } finally {
    await client.end();
  }
}

/** The byte order mark makes Excel show the Thai. */
export function asCsv(rows: string[][]): string {
  return stringify(rows, { bom: true });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const write = (name: string, text: string): void =>
    writeFileSync(new URL(`../examples/${name}`, import.meta.url), text);
  write('customers.csv', asCsv(customerRows()));
  write('line-ids.csv', stringify(lineIdRows()));
  for (const [name, example] of Object.entries(EXAMPLES)) write(name, asCsv(example().rows));
}
