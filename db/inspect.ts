// Asks Postgres about itself, for `friendmap doctor`. Its catalogs answer even about what a role may not use.
import pg from 'pg';
import { fromServer } from '../vocabulary/servers.js';
import type { CmsTable, Database, Sql, Transaction } from './database.js';

export interface ServerFacts {
  version: number;
  encoding: string;
  readOnly: boolean;
  mayUseTemporary: boolean;
  /** Quoted for a statement, as is `role`. */
  database: string;
  role: string;
}

/** Outside a transaction, whose settings a Postgres that is too old would refuse. */
export async function serverFacts(db: Database, timeoutMs: number): Promise<ServerFacts> {
  const query = {
    text: `select current_setting('server_version_num')::integer / 10000 as version,
             current_setting('server_encoding') as encoding,
             current_setting('transaction_read_only')::boolean as "readOnly",
             has_database_privilege(current_database(), 'temporary') as "mayUseTemporary",
             quote_ident(current_database()) as database, quote_ident(current_user) as role`,
    query_timeout: timeoutMs,
  };
  return (await db.connection.query(query).catch((error) => Promise.reject(fromServer('postgres', error))))
    .rows[0];
}

export function schemaFacts(sql: Sql, name: string): Promise<{ name: string; mayUse: boolean } | undefined> {
  return sql.first(
    `select quote_ident(nspname) as name, has_schema_privilege(oid, 'usage') as "mayUse"
     from pg_namespace where nspname = $1`,
    [name],
  );
}

export interface Relation {
  oid: number;
  /** With its schema, and quoted. */
  name: string;
  mayDelete: boolean;
}

export function findRelation(sql: Sql, table: CmsTable): Promise<Relation | undefined> {
  return sql.first(
    `select c.oid, format('%I.%I', nspname, relname) as name, has_table_privilege(c.oid, 'delete') as "mayDelete"
     from pg_class c join pg_namespace n on n.oid = relnamespace where nspname = $1 and relname = $2`,
    [sql.cmsSchema, table],
  );
}

export interface ColumnFacts {
  name: string;
  quoted: string;
  /** "enum" for any enum, and for a domain the type behind it. */
  type: string;
  typeName: string;
  labels: string[];
  select: boolean;
  insert: boolean;
  update: boolean;
}

export function columnFacts(sql: Sql, { oid }: Relation): Promise<ColumnFacts[]> {
  return sql.rows(
    `select attname as name, quote_ident(attname) as quoted, format_type(base.oid, null) as "typeName",
       case when base.typtype = 'e' then 'enum' else base.typname end as type,
       array(select enumlabel::text from pg_enum where enumtypid = base.oid) as labels,
       has_column_privilege(attrelid, attnum, 'select') as select,
       has_column_privilege(attrelid, attnum, 'insert') as insert,
       has_column_privilege(attrelid, attnum, 'update') as update
     from pg_attribute
     join pg_type own on own.oid = atttypid
     join pg_type base on base.oid = coalesce(nullif(own.typbasetype, 0), own.oid)
     where attrelid = $1 and attnum > 0 and not attisdropped`,
    [oid],
  );
}

/** Even through a view, a default draws on its sequence with the caller's own rights. */
export async function deniedSequences(sql: Sql, { oid }: Relation): Promise<string[]> {
  const sequences = await sql.rows<{ name: string }>(
    `with recursive reached (oid) as (
       select $1::oid
       union
       select refobjid from reached
       join pg_rewrite rule on ev_class = reached.oid
       join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid and refclassid = 'pg_class'::regclass
     )
     select distinct format('%I.%I', nspname, relname) as name
     from reached
     join pg_attrdef def on adrelid = reached.oid
     join pg_depend on classid = 'pg_attrdef'::regclass and objid = def.oid
     join pg_class seq on seq.oid = refobjid
     join pg_namespace n on n.oid = relnamespace
     where case when relkind = 'S' then not has_sequence_privilege(seq.oid, 'usage, update') end
       -- Of several tables behind a view, the catalogs do not say which one takes the insert.
       and (select count(*) from reached join pg_class using (oid) where relkind in ('r', 'p')) = 1`,
    [oid],
  );
  return sequences.map(({ name }) => name);
}

export interface QueryPlan {
  Schema?: string;
  'Relation Name'?: string;
  Output?: string[];
  Plans?: QueryPlan[];
}

/** Has Postgres plan a statement, which checks views and rights as running it would. Gives the refusal, if any. */
export async function rehearse(tx: Transaction, statement: string): Promise<QueryPlan | pg.DatabaseError> {
  await tx.run('savepoint rehearsal');
  try {
    const row = await tx.one<{ 'QUERY PLAN': [{ Plan: QueryPlan }] }>(
      `explain (verbose, format json) ${statement}`,
    );
    return row['QUERY PLAN'][0].Plan;
  } catch (error) {
    if (error instanceof pg.DatabaseError) return error;
    throw error;
  } finally {
    await tx.run('rollback to rehearsal; release rehearsal');
  }
}

/** The columns that must have a value and that a planned insert leaves null, each after its table's name. */
export function unfilledColumns(sql: Sql, insert: QueryPlan): Promise<{ table: string; name: string }[]> {
  return sql.rows(
    `select format('%I.%I', nspname, relname) as table, quote_ident(attname) as name
     from pg_attribute join pg_class c on c.oid = attrelid join pg_namespace n on n.oid = relnamespace
     where nspname = $1 and relname = $2 and attnotnull and attgenerated = ''
       and ($3::text[])[attnum] like 'NULL::%'`,
    [insert.Schema, insert['Relation Name'], insert.Plans?.[0]?.Output],
  );
}

/** friendmap's own tables, each with whether this role may both read and write it. */
export function ownTables(sql: Sql): Promise<{ name: string; mayRead: boolean; mayWrite: boolean }[]> {
  return sql.rows(
    `select relname as name, has_table_privilege(c.oid, 'select') as "mayRead",
       has_table_privilege(c.oid, 'insert') and has_table_privilege(c.oid, 'update')
         and has_table_privilege(c.oid, 'delete') as "mayWrite"
     from pg_class c join pg_namespace n on n.oid = relnamespace
     where nspname = 'friendmap' and relkind = 'r' order by relname`,
  );
}
