// What friendmap is measured against. Each reads a local file, and keeps no log, no old values and no place to resume.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import type pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { BIG_ACCOUNT } from './workload.js';

/** As much memory for its join as friendmap asks for. */
export const BEGIN = `begin; set local app.skip_triggers = 'true'; set local work_mem = '128MB'`;

const DIFFERS = `and (firstname, line_user.email, custom_attribute ->> 'tier', custom_attribute -> 'points')
                 is distinct from (file.name, file.email, tier, to_jsonb(points))`;

export async function bareUpdate(db: pg.PoolClient, path: string, { skipEqual = false } = {}): Promise<void> {
  await db.query(BEGIN);
  await db.query(
    'create temp table file (phone text, name text, email text, tier text, points numeric) on commit drop',
  );
  await pipeline(
    createReadStream(path),
    db.query(copyStreams.from('copy file from stdin (format csv, header)')),
  );
  await db.query('analyze file');
  await db.query(
    `update line_user set firstname = file.name, email = file.email, updated_at = now(),
       custom_attribute = coalesce(custom_attribute, '{}') || jsonb_build_object('tier', tier, 'points', points)
     from file where line_oa_id = ${BIG_ACCOUNT} and mobile_no = phone ${skipEqual ? DIFFERS : ''}`,
  );
  await db.query('commit');
}

/** The Go worker's way: a map of the friends in memory, then one UPDATE for each valid row. */
export async function updateRowByRow(db: pg.PoolClient, path: string): Promise<void> {
  await db.query(`set app.skip_triggers = 'true'`);
  const friends = await db.query(`select mobile_no, id from line_user where line_oa_id = ${BIG_ACCOUNT}`);
  const idOf = new Map(friends.rows.map(({ mobile_no, id }) => [mobile_no, id]));
  for await (const [phone, name, email, tier, points] of createReadStream(path).pipe(
    parse({ from_line: 2 }),
  )) {
    if (!idOf.has(phone) || !/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(email)) continue;
    await db.query({
      name: 'update_friend',
      text: `update line_user set firstname = $2, email = $3, updated_at = now(),
               custom_attribute = coalesce(custom_attribute, '{}') || $4 where id = $1`,
      values: [idOf.get(phone), name, email, { tier, points: Number(points) }],
    });
  }
}

export async function bareInsert(db: pg.PoolClient, path: string, importId: number): Promise<void> {
  await db.query(BEGIN);
  await db.query('create temp table file (user_id text) on commit drop');
  await pipeline(createReadStream(path), db.query(copyStreams.from('copy file from stdin')));
  await db.query(
    `insert into line_user (line_oa_id, organization_id, user_id) select ${BIG_ACCOUNT}, 1, user_id from file;
     insert into line_user_import_detail (id, import_id, line_user_id, status)
     select gen_random_uuid(), ${importId}, user_id, 'insert' from file`,
  );
  await db.query('commit');
}
