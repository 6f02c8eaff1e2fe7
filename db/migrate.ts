import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runner } from 'node-pg-migrate';
import type { Database, Sql, Transaction } from './database.js';
import { isDenied, isMissingTable } from './sqlstate.js';

const MIGRATIONS = fileURLToPath(new URL('migrations', import.meta.url));

/** The database is not one that this role can migrate as asked. The message names the cure. */
export class CannotMigrate extends Error {
  override name = 'CannotMigrate';
}

/** The library's own lock belongs to a session, which PgBouncer does not keep. */
export async function lockMigrations(tx: Transaction): Promise<void> {
  await tx.run(`select pg_advisory_xact_lock(hashtext('friendmap.migrate'))`);
}

/** Brings friendmap's own tables up to date, and gives the names of the migrations that it ran. */
export function migrate(db: Database): Promise<string[]> {
  return db.transaction(async (tx) => {
    await lockMigrations(tx);
    await ensureOwnSchema(tx);
    await tx.run(`select set_config('friendmap.cms_schema', $1, true)`, [tx.cmsSchema]);
    // Its commit ends this transaction, and so frees the lock.
    const ran = await runner({
      dbClient: tx.connection,
      dir: MIGRATIONS,
      direction: 'up',
      migrationsSchema: 'friendmap',
      migrationsTable: 'migration',
      noLock: true,
      singleTransaction: true,
      log: () => {},
    }).catch((error) => {
      if (!isDenied(error)) throw error;
      throw new CannotMigrate(
        `DATABASE_URL must name the role that owns friendmap's tables (${error.message})`,
      );
    });
    return ran.map((migration) => migration.name);
  });
}

/** Even with "if not exists", creating the schema needs a right that an operator may prefer to keep. */
async function ensureOwnSchema(tx: Transaction): Promise<void> {
  const { exists, mayCreate, role } = await tx.one<{ exists: boolean; mayCreate: boolean; role: string }>(
    `select schema.oid is not null as exists, quote_ident(current_user) as role,
       coalesce(has_schema_privilege(schema.oid, 'create') and has_schema_privilege(schema.oid, 'usage'),
         has_database_privilege(current_database(), 'create')) as "mayCreate"
     from (select) one left join pg_namespace schema on nspname = 'friendmap'`,
  );
  if (!mayCreate) {
    // Only a superuser, or a member of the role, could give the schema away with "authorization".
    const cure = `${exists ? '' : 'create schema friendmap; '}grant usage, create on schema friendmap to ${role};`;
    throw new CannotMigrate(
      `DATABASE_URL names a role that may not create tables in the schema friendmap. Have an administrator run: ${cure}`,
    );
  }
  if (!exists) await tx.run('create schema friendmap');
}

export async function pendingMigrations(sql: Sql): Promise<string[]> {
  const known = (await readdir(MIGRATIONS)).map((file) => basename(file, '.sql'));
  try {
    const ran = await sql.rows<{ name: string }>('select name from friendmap.migration');
    return known.filter((name) => !ran.some((migration) => migration.name === name));
  } catch (error) {
    if (isMissingTable(error)) return known;
    throw error;
  }
}
