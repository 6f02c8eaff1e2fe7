// What `friendmap migrate --cms` adds to the CMS. It never alters a table that is there.
import { readFile } from 'node:fs/promises';
import pg from 'pg';
import type { CmsTable, Database, Transaction } from '../database.js';
import { CannotMigrate, isDenied, lockMigrations } from '../migrate.js';
import { cmsColumns } from './columns.js';

const IMPORT_TABLES = ['import_mapping_job', 'line_user_import', 'line_user_import_detail'] as const;
/** A table, its column, and the import tables' column that holds the same ids. */
const PARENTS = [
  ['line_oa', 'id', 'line_oa_id'],
  ['line_oa', 'organization_id', 'organization_id'],
  ['line_user_import', 'id', 'import_id'],
] as const;
const MODULE = { code: 'import-mapping', name: 'Import mapping' };

/** Gives a line for each thing that it did. */
export async function installCms(db: Database): Promise<string[]> {
  const schema = await readFile(new URL('../cms-schema.sql', import.meta.url), 'utf8');
  try {
    return await db.transaction((tx) => install(tx, schema));
  } catch (error) {
    if (!isDenied(error)) throw error;
    throw new CannotMigrate(
      `For --cms, DATABASE_URL must name the role that owns the CMS's tables (${error.message})`,
    );
  }
}

async function install(tx: Transaction, schema: string): Promise<string[]> {
  await lockMigrations(tx);
  const name = pg.escapeIdentifier(tx.cmsSchema);
  // A new foreign key waits for the CMS's writers, and holds up those who come after it.
  await tx.run(`set local search_path = ${name}; set local lock_timeout = '5s'`);

  const done: string[] = [];
  if (await isEmptyDatabase(tx)) {
    if (!(await tx.first('select from pg_namespace where nspname = $1', [tx.cmsSchema]))) {
      await tx.run(`create schema ${name}`);
    }
    await tx.run(schema);
    done.push("Created the CMS's tables");
  } else if (!(await exists(tx, 'line_oa'))) {
    throw new CannotMigrate(
      "CMS_SCHEMA has no line_oa, and the database is not empty. Point CMS_SCHEMA at the CMS's tables, or at views of them",
    );
  }
  for (const table of IMPORT_TABLES) {
    if (await exists(tx, table)) continue;
    await createImportTable(tx, table, schema);
    done.push(`Created ${table}`);
  }
  return [...done, ...(await registerModule(tx))];
}

/** Empty but for friendmap's own tables and those of extensions. */
async function isEmptyDatabase(tx: Transaction): Promise<boolean> {
  const table = await tx.first(
    `select from pg_class c join pg_namespace n on n.oid = relnamespace
     where relkind in ('r', 'p', 'v', 'f') and nspname !~ '^(pg_|(information_schema|friendmap)$)'
       and not exists (select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')
     limit 1`,
  );
  return !table;
}

async function exists(tx: Transaction, table: CmsTable): Promise<boolean> {
  return Boolean(await tx.first('select where to_regclass($1) is not null', [tx.cms(table)]));
}

/** Runs the table's own statements from the schema file, after those of the types that it uses. */
async function createImportTable(tx: Transaction, table: CmsTable, schema: string): Promise<void> {
  const statements = schema.match(/^create (type|table|index) [^;]+;/gm) ?? [];
  const own = statements
    .filter((text) => new RegExp(`^create (table|index on) ${table} `).test(text))
    .join('\n');
  for (const text of statements) {
    const type = /^create type (\S+)/.exec(text)?.[1];
    if (
      type &&
      own.includes(` ${type} `) &&
      (await tx.first('select where to_regtype($1) is null', [type]))
    ) {
      await tx.run(text);
    }
  }
  await tx.run(await fittedToCms(tx, own));
}

/** Ids are as wide as those that they point at, and no foreign key points at a view. */
async function fittedToCms(tx: Transaction, statements: string): Promise<string> {
  let fitted = statements;
  for (const [parent, key, column] of PARENTS) {
    const columns = await cmsColumns(tx, parent);
    if (columns.some(({ name, type }) => name === key && type === 'int8')) {
      fitted = fitted.replace(` ${column} integer`, ` ${column} bigint`);
    }
    const isView = `select from pg_class where oid = to_regclass($1) and relkind = 'v'`;
    if (await tx.first(isView, [tx.cms(parent)])) fitted = fitted.replace(` references ${parent},`, ',');
  }
  return fitted;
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
