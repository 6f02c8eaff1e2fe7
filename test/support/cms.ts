// What cms-api and its marketers do, for tests.
import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, inject } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { Site } from '../../dev/site/site.js';

/** On the suite's own Postgres the migrated database is copied, which is quicker than migrating. */
export function migratedSite(servers, settings): Promise<Site> {
  const isShared = servers.DATABASE_URL === inject('servers').DATABASE_URL;
  return Site.create(servers, settings, isShared ? { migrate: false, template: inject('template') } : {});
}

/** One site for the test file, with the named processes running. Use the result inside tests and hooks only. */
export function useSite(commands = ['worker', 'bridge'], settings = {}): Site {
  let site: Site;
  beforeAll(async () => {
    site = await migratedSite(
      inject('servers'),
      typeof settings === 'function' ? await settings() : settings,
    );
    await Promise.all(commands.map((command) => site.start(command)));
  });
  afterAll(() => site?.close());
  return new Proxy({} as Site, {
    get: (_, name) => (typeof site[name] === 'function' ? site[name].bind(site) : site[name]),
  });
}

const ATTRIBUTES = {
  tier: 'string',
  city: 'string',
  member_id: 'string',
  total: 'number',
  joined: 'date',
  vip: 'boolean',
  level: ['Gold', 'Silver'],
  points: 'number',
  tags: 'list',
};

export const phone = (n) => `08${String(n).padStart(8, '0')}`;
export const userId = (n) => `U${n.toString(16).padStart(32, '0')}`;

/** `friends` is a list of `line_user` rows, or a count: then friend n, from 1, has `phone(n)` and `userId(n)`. */
export async function createAccount(site, { friends = [], attributes = ATTRIBUTES, token = null } = {}) {
  const hash = randomUUID();
  const [{ id }] = await site.sql(
    `insert into line_oa (organization_id, name, line_oa_hash, channel_access_token)
     values (7, 'Shop', $1, $2) returning id`,
    [hash, token],
  );
  for (const [key, type] of Object.entries(attributes)) {
    const choices = Array.isArray(type) ? type : type.list;
    const [dataType, options] = choices
      ? [type.list ? 'list' : 'select', JSON.stringify(choices)]
      : [type, null];
    await site.sql('insert into attribute_definition values ($1, $2, null, $3, $4)', [
      id,
      key,
      dataType,
      options,
    ]);
  }
  const rows = Array.isArray(friends)
    ? friends
    : Array.from({ length: friends }, (_, index) => ({ mobile_no: phone(index + 1) }));
  const added = await site.sql(
    `insert into line_user (line_oa_id, organization_id, user_id, firstname, mobile_no, email, custom_attribute)
     select $1, 7, user_id, firstname, mobile_no, email, custom_attribute
     from jsonb_populate_recordset(null::line_user, $2) returning id`,
    [id, JSON.stringify(rows.map((row, index) => ({ user_id: userId(index + 1), ...row })))],
  );
  const friendIds = added.map((friend) => friend.id);
  await site.sql('delete from attribute_changed_event where line_user_id = any($1)', [friendIds]);
  return { id, hash, friendIds };
}

/** A file for `createJob`'s defaults: friend n gets `tier(n)`. */
export function tierFile(count, tier = (n) => `Tier ${n}`) {
  const rows = Array.from({ length: count }, (_, index) => `${phone(index + 1)},${tier(index + 1)}\n`);
  return `Phone,Tier\n${rows.join('')}`;
}

/** `key` and `map` are written as in cases.yaml. Gives the job's id. */
export async function createJob(
  site,
  account,
  { file, key = ['Phone', 'mobile_no'], map = { Tier: 'custom.tier' } },
) {
  const path = `private/${account.hash}/uploads/${randomUUID()}.csv`;
  if (file !== undefined) await site.putFile(path, file);
  const mappings = Array.isArray(map)
    ? map
    : Object.entries(map).map(([csvColumn, target]) => ({
        csvColumn,
        ...(typeof target === 'string' ? { target } : target),
      }));
  const [first, ...also] = (Array.isArray(key[0]) ? key : [key]).map(([csvColumn, field]) => ({
    csvColumn,
    field,
  }));
  const [{ id }] = await site.sql(
    `insert into import_mapping_job (line_oa_id, organization_id, file_name, file_path, unique_key, mappings)
     values ($1, 7, 'customers.csv', $2, $3, $4) returning id`,
    [account.id, path, { ...first, ...(also.length > 0 && { also }) }, JSON.stringify(mappings)],
  );
  return id;
}

export async function jobRow(site, id) {
  return (await site.sql('select * from import_mapping_job where id = $1', [id]))[0];
}

export function jobWhen(site, id, what, test, options = {}) {
  const look = async () => {
    const job = await jobRow(site, id);
    return test(job) && job;
  };
  return until(`job ${id} ${what}`, look, options);
}

export function endedJob(site, id, options = {}) {
  return jobWhen(site, id, 'to end', (job) => !['pending', 'processing'].includes(job.status), options);
}

/** Creates a job, publishes it, and gives its row once it has ended. */
export async function runJob(site, account, job) {
  const id = await createJob(site, account, job);
  await site.publish({ importMappingJobId: id, options: job.options });
  return endedJob(site, id);
}

/** The rows of an error log, by column name; none without a path. */
export async function errorLog(site, path) {
  return path ? parse(await site.getFile(path), { bom: true, columns: true }) : [];
}

/** An error log's reasons, by row number. */
export async function skippedRows(site, path) {
  return Object.fromEntries((await errorLog(site, path)).map((row) => [row.import_row, row.import_reason]));
}

/** In the order of their ids. `attributes` is the JSON's text, which tells SQL NULL from JSON null. */
export function friendsOf(site, account) {
  return site.sql(
    `select id, user_id, display_name, firstname, lastname, email, mobile_no, custom_attribute,
       custom_attribute::text as attributes
     from line_user where line_oa_id = $1 order by id`,
    [account.id],
  );
}

export async function attributesOf(site, account) {
  return (await friendsOf(site, account)).map((friend) => friend.custom_attribute);
}

/** Without their ids, so that two accounts' friends can be compared. */
export async function valuesOfFriends(site, account) {
  return (await friendsOf(site, account)).map(({ id, ...values }) => values);
}

export async function automationsFired(site, account) {
  const events = await site.sql(
    'select from attribute_changed_event join line_user on id = line_user_id where line_oa_id = $1',
    [account.id],
  );
  return events.length;
}

/** Holds a friend's row as an open CMS transaction would, which stalls that friend's chunk. Gives the release. */
export async function holdFriend(site, friendId) {
  const cms = await site.pool.connect();
  await cms.query('begin');
  await cms.query('select from line_user where id = $1 for update', [friendId]);
  return () => cms.query('commit').finally(() => cms.release());
}

export async function createFriendImport(site, account, file, fileName = 'ids.csv') {
  const path = `private/${account.hash}/uploads/${randomUUID()}`;
  await site.putFile(path, file);
  const [{ id }] = await site.sql(
    `insert into line_user_import (line_oa_id, organization_id, title, file_name, file_path)
     values ($1, 7, 'From the old system', $2, $3) returning id`,
    [account.id, fileName, path],
  );
  return id;
}

export function endedFriendImport(site, id) {
  return until(`friend import ${id} to end`, async () => {
    const [row] = await site.sql('select * from line_user_import where id = $1', [id]);
    return ['completed', 'failed'].includes(row.status) && row;
  });
}
