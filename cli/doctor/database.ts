import { cmsRequirements } from '../../db/cms/requirements.js';
import type { Transaction } from '../../db/database.js';
import { ownTables, type ServerFacts, schemaFacts, serverFacts } from '../../db/inspect.js';
import { pendingMigrations } from '../../db/migrate.js';
import { partsOf } from '../../runtime/features.js';
import type { Services } from '../../runtime/services.js';
import type { Settings } from '../../runtime/settings.js';
import { checkTable } from './cms-table.js';
import { type Finding, failure, ok, PATIENCE_MS } from './finding.js';
import { checkJobs } from './jobs.js';

const OLDEST_POSTGRES = 14;

export async function examineDatabase({ db, settings }: Services, signal: AbortSignal): Promise<Finding[]> {
  const server = await serverFacts(db, PATIENCE_MS);
  if (server.version < OLDEST_POSTGRES) {
    return [failure(`Version ${server.version} is too old`, `Use Postgres ${OLDEST_POSTGRES} or later`)];
  }
  return db.transaction(
    async (tx) => {
      const own = await checkOwnTables(tx, server);
      const cms = await checkCms(tx, server, settings);
      const jobs = isSound(own) ? await checkJobs(tx, { mayReadCms: isSound(cms) }) : [];
      return [...checkServer(server), ...own, ...cms, ...jobs];
    },
    { settings: { transaction_read_only: 'on', lock_timeout: '1s' }, signal },
  );
}

/** A remark counts against it too, as that may mean that a table is locked. */
function isSound(findings: Finding[]): boolean {
  return findings.every(({ level }) => level === 'ok');
}

function checkServer(server: ServerFacts): Finding[] {
  const { version, encoding, readOnly, mayUseTemporary, database, role } = server;
  const findings = [ok(`Version ${version}`)];
  if (encoding !== 'UTF8') findings.push(failure(`The encoding is ${encoding}`, 'Use a database in UTF8'));
  if (readOnly) {
    findings.push(failure('It is read-only', 'Point DATABASE_URL at the primary, as a role that may write'));
  }
  if (!mayUseTemporary) {
    const cure = `grant temporary on database ${database} to ${role};`;
    findings.push(failure(`${role} may not create temporary tables`, cure));
  }
  return findings;
}

function lacksUsage(schema: string, role: string): Finding {
  return failure(`${role} lacks usage on schema ${schema}`, `grant usage on schema ${schema} to ${role};`);
}

async function checkOwnTables(tx: Transaction, { role }: ServerFacts): Promise<Finding[]> {
  const schema = await schemaFacts(tx, 'friendmap');
  const tables = await ownTables(tx);
  const findings = schema && !schema.mayUse ? [lacksUsage(schema.name, role)] : [];

  const denied = tables.filter(
    ({ name, mayRead, mayWrite }) => !mayRead || (!mayWrite && name !== 'migration'),
  );
  if (denied.length > 0) {
    const names = denied.map(({ name }) => name).join(', ');
    const grant = `grant select, insert, update, delete on all tables in schema friendmap to ${role};`;
    findings.push(failure(`${role} may not read and write friendmap's own ${names}`, grant));
  }

  const history = tables.find(({ name }) => name === 'migration');
  const cure = 'Run "friendmap migrate"';
  if (!history) findings.push(failure("friendmap's own tables do not exist", cure));
  else if (schema?.mayUse && history.mayRead) {
    const pending = await pendingMigrations(tx);
    findings.push(...pending.map((name) => failure(`Migration ${name} is pending`, cure)));
  }
  return findings.length > 0 ? findings : [ok("friendmap's own tables are up to date")];
}

async function checkCms(tx: Transaction, { role }: ServerFacts, settings: Settings): Promise<Finding[]> {
  const schema = await schemaFacts(tx, tx.cmsSchema);
  if (!schema) {
    const cure = 'Correct it, or create the schema and its views';
    return [failure('CMS_SCHEMA names a schema that does not exist', cure)];
  }
  const findings = schema.mayUse ? [] : [lacksUsage(schema.name, role)];
  const writableFields = settings.WRITABLE_FIELDS;
  const further = partsOf('cmsNeeds').flatMap((needsOf) => needsOf(settings));
  for (const need of cmsRequirements(writableFields, further)) {
    findings.push(...(await checkTable({ tx, role, writableFields, maySeeSchema: schema.mayUse }, need)));
  }
  return findings;
}
