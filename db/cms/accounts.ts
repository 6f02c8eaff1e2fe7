import type { Attribute, Catalog } from '../../rules/plan/plan.js';
import { JobError } from '../../vocabulary/faults.js';
import type { Sql } from '../database.js';
import { cmsColumns } from './columns.js';

export interface Account {
  id: number;
  organizationId: number;
  hash: string;
}

export function findAccount(sql: Sql, accountId: number): Promise<Account | undefined> {
  return sql.first(
    `select id, organization_id as "organizationId", line_oa_hash as hash
     from ${sql.cms('line_oa')} where id = $1::bigint`,
    [accountId],
  );
}

export async function getAccount(sql: Sql, accountId: number): Promise<Account> {
  const account = await findAccount(sql, accountId);
  if (!account) throw new JobError('account_not_found.deleted');
  return account;
}

/** Null where the CMS has no such column, or this role may not read it. */
export async function accountName(sql: Sql, accountId: number): Promise<string | null> {
  if (!(await cmsColumns(sql, 'line_oa')).some(({ name }) => name === 'name')) return null;
  const text = `select name::text from ${sql.cms('line_oa')} where id = $1::bigint`;
  return (await sql.first<{ name: string | null }>(text, [accountId]))?.name ?? null;
}

export async function channelAccessToken(sql: Sql, accountId: number): Promise<string | undefined> {
  const account = await sql.first<{ token: string | null }>(
    `select channel_access_token as token from ${sql.cms('line_oa')} where id = $1::bigint`,
    [accountId],
  );
  return account?.token?.trim() || undefined;
}

export async function readCatalog(sql: Sql, accountId: number, writableFields: string[]): Promise<Catalog> {
  const columns = await cmsColumns(sql, 'line_user');
  const attributes = await sql.rows<Attribute>(
    `select key, label, data_type::text as "dataType", options
     from ${sql.cms('attribute_definition')} where line_oa_id = $1::bigint order by key`,
    [accountId],
  );
  const fields = writableFields.flatMap((name) => {
    const column = columns.find((candidate) => candidate.name === name && candidate.isText);
    return column ? [{ name, maxLength: column.maxLength }] : [];
  });
  return { fields, attributes };
}
