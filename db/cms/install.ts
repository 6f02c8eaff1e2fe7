// What `friendmap migrate --cms` adds to the CMS. It never alters a table that is there.
import pg from 'pg';
import type { CmsTable, Database, Transaction } from '../database.js';
import { CannotMigrate, lockMigrations } from '../migrate.js';
import { isDenied } from '../sqlstate.js';
import { cmsColumns } from './columns.js';
import { cmsSchemaSql, tableSql } from './schema.js';

const OF_ACCOUNT = [
  { column: 'line_oa_id', parent: 'line_oa', key: 'id' },
  { column: 'organization_id', parent: 'line_oa', key: 'organization_id' },
] as const;

/** The import tables, each with its columns that hold another table's ids. */
const IMPORT_TABLES = [
  { table: 'import_mapping_job', ids: OF_ACCOUNT },
  { table: 'line_user_import', ids: OF_ACCOUNT },
  { table: 'line_user_import_detail', ids: [{ column: 'import_id', parent: 'line_user_import', key: 'id' }] },
] as const;

const MODULE = { code: 'import-mapping', name: 'Import mapping' };

/** Gives a line for each thing that it did. */
export function installCms(db: Database): Promise<string[]> {
  return db.transaction(install).catch((error) => {
    if (!isDenied(error)) throw error;
    throw new CannotMigrate(
      `For --cms, DATABASE_URL must name the role that owns the CMS's tables (${error.message})`,
    );
  });
}

async function install(tx: Transaction): Promise<string[]> {
  await lockMigrations(tx);
  const name = pg.escapeIdentifier(tx.cmsSchema);
  // A new foreign key waits for the CMS's writers, and holds up those who come after it.
  await tx.run(`set local search_path = ${name}; set local lock_timeout = '5s'`);

  const done: string[] = [];
  if (await isEmptyDatabase(tx)) {
    if (!(await tx.exists('select from pg_namespace where nspname = $1', [tx.cmsSchema]))) {
      await tx.run(`create schema ${name}`);
    }
    await tx.run(cmsSchemaSql());
    done.push("Created the CMS's tables");
  } else if (!(await exists(tx, 'line_oa'))) {
    throw new CannotMigrate(
      "CMS_SCHEMA has no line_oa, and the database is not empty. Point CMS_SCHEMA at the CMS's tables, or at views of them",
    );
  }
  for (const { table, ids } of IMPORT_TABLES) {
    if (await exists(tx, table)) continue;
    await tx.run(tableSql(table));
    // Its ids must be as wide as those that they point at.
    for (const { column, parent, key } of ids) {
      const isWide = (await cmsColumns(tx, parent)).some(({ name, type }) => name === key && type === 'int8');
      if (isWide) await tx.run(`alter table ${table} alter ${column} type bigint`);
    }
    done.push(`Created ${table}`);
  }
  return [...done, ...(await registerModule(tx))];
}

/** Empty but for friendmap's own tables and those of extensions. */
async function isEmptyDatabase(tx: Transaction): Promise<boolean> {
  const hasTable = await tx.exists(
    `select from pg_class c join pg_namespace n on n.oid = relnamespace
     where relkind in ('r', 'p', 'v', 'f') and nspname !~ '^(pg_|(information_schema|friendmap)$)'
       and not exists (select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')
     limit 1`,
  );
  return !hasTable;
}

function exists(tx: Transaction, table: CmsTable): Promise<boolean> {
  return tx.exists('select where to_regclass($1) is not null', [tx.cms(table)]);
}

/** Which roles and organisations get the module is for the CMS's administrator to say. */
async function registerModule(tx: Transaction): Promise<string[]> {
  if (!(await exists(tx, 'system_module'))) return [`Found no system_module to register ${MODULE.code} in`];
  const added = await tx.run(
    `insert into ${tx.cms('system_module')} (code, name)
     select $1::text, $2 where not exists (select from ${tx.cms('system_module')} where code = $1)`,
    [MODULE.code, MODULE.name],
  );
  return added > 0 ? [`Registered the module ${MODULE.code}`] : [];
}
