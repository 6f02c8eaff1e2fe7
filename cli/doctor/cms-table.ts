// Compares one of the CMS's tables, or the view that stands for it, with what friendmap needs.
import { COLUMN_TYPES, type Requirement } from '../../db/cms/requirements.js';
import type { Transaction } from '../../db/database.js';
import {
  type ColumnFacts,
  columnFacts,
  deniedSequences,
  findRelation,
  type Relation,
  rehearse,
  unfilledColumns,
} from '../../db/inspect.js';
import { guardedTables, type SqlCommand } from '../../db/row-security.js';
import { type Finding, failure, ok, remark } from './finding.js';

const [NO_PRIVILEGE, LOCKED] = ['42501', '55P03'];
/** Its SQLSTATE is also that of a view that cannot be written. */
const REPLICA_CHECK = 'CheckCmdReplicaIdentity';

export interface Examination {
  tx: Transaction;
  role: string;
  writableFields: string[];
  maySeeSchema: boolean;
}

interface Table extends Relation {
  need: Requirement;
  columns: ColumnFacts[];
}

export async function checkTable(examination: Examination, need: Requirement): Promise<Finding[]> {
  const { tx, maySeeSchema } = examination;
  const relation = await findRelation(tx, need.table);
  const { cureIfAbsent = 'Correct CMS_SCHEMA, or supply a view of that name in CMS_SCHEMA' } = need;
  if (!relation) return [failure(`${tx.cmsSchema}.${need.table} does not exist`, cureIfAbsent)];

  const table = { ...relation, need, columns: await columnFacts(tx, relation) };
  const grants = await checkGrants(examination, table);
  const isGranted = grants.length === 0;
  const findings = [...checkColumns(examination, table), ...checkStatuses(table), ...grants];
  findings.push(...(await checkRowSecurity(tx, table)));
  if (maySeeSchema) findings.push(...(await checkStatements(tx, table, isGranted)));
  return findings.length > 0 ? findings : [ok(table.name)];
}

function checkColumns({ writableFields }: Examination, { name: table, need, columns }: Table): Finding[] {
  return Object.entries(need.columns).flatMap(([name, kind]) => {
    const column = columns.find((candidate) => candidate.name === name);
    const types = COLUMN_TYPES[kind];
    if (column ? types.includes(column.type) : need.optional?.includes(name)) return [];
    const orDrop =
      need.table === 'line_user' && writableFields.includes(name)
        ? ', or take it out of WRITABLE_FIELDS'
        : '';
    return column
      ? failure(`${table}.${name} is ${column.typeName}`, `Make it ${types.join(' or ')}${orDrop}`)
      : failure(`${table} has no column ${name}`, `Add it (${types[0]}) to the table or its view${orDrop}`);
  });
}

function checkStatuses({ name, need, columns }: Table): Finding[] {
  const status = columns.find((column) => column.name === 'status' && column.type === 'enum');
  if (!status || !need.statuses) return [];
  return need.statuses
    .filter((label) => !status.labels.includes(label))
    .map((label) =>
      failure(`${name}.status cannot be '${label}'`, `alter type ${status.typeName} add value '${label}';`),
    );
}

/** Those of the named columns that the table has. */
function present({ columns }: Table, names: string[] = []): ColumnFacts[] {
  return columns.filter(({ name }) => names.includes(name));
}

function list(columns: ColumnFacts[]): string {
  return columns.map(({ quoted }) => quoted).join(', ');
}

async function checkGrants({ tx, role }: Examination, table: Table): Promise<Finding[]> {
  const { need, name } = table;
  const needed = { select: Object.keys(need.columns), insert: need.insert, update: need.update };
  const missing = (['select', 'insert', 'update'] as const).flatMap((right) => {
    const denied = present(table, needed[right]).filter((column) => !column[right]);
    return denied.length > 0 ? `${right} (${list(denied)}) on ${name}` : [];
  });
  if (need.delete && !table.mayDelete) missing.push(`delete on ${name}`);
  if (need.insert?.length) {
    missing.push(...(await deniedSequences(tx, table)).map((sequence) => `usage on sequence ${sequence}`));
  }
  return missing.map((right) => failure(`${role} lacks ${right}`, `grant ${right} to ${role};`));
}

async function checkRowSecurity(tx: Transaction, table: Table): Promise<Finding[]> {
  const { need } = table;
  const commands: SqlCommand[] = ['select'];
  for (const command of ['insert', 'update'] as const) if (need[command]?.length) commands.push(command);
  if (need.delete) commands.push('delete');
  return (await guardedTables(tx, table, commands)).map(({ table: guarded, role, restricted }) =>
    failure(
      `Row-level security on ${guarded} can hide ${need.table === 'line_user' ? 'friends' : 'rows'} from ${role}, or refuse its writes`,
      restricted
        ? `Leave ${role} out of the table's restrictive policies`
        : `create policy friendmap on ${guarded} to ${role} using (true);`,
    ),
  );
}

/** Statements of the kinds that friendmap runs on this table, by what they do. */
function statementsFor(table: Table): Record<string, string | false | undefined> {
  const { name, need } = table;
  const [inserted, updated] = [list(present(table, need.insert)), list(present(table, need.update))];
  const onConflict = need.table === 'line_user' ? 'on conflict do nothing' : '';
  return {
    read: `select ${list(present(table, Object.keys(need.columns)))} from ${name}`,
    locked: updated && `select from ${name} for no key update`,
    updated: updated && `update ${name} set (${updated}) = row(${updated})`,
    'inserted into':
      inserted && `insert into ${name} (${inserted}) select ${inserted} from ${name} ${onConflict}`,
    'deleted from': need.delete && `delete from ${name}`,
  };
}

async function checkStatements(tx: Transaction, table: Table, isGranted: boolean): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [done, statement] of Object.entries(statementsFor(table))) {
    if (!statement) continue;
    const plan = await rehearse(tx, statement);
    if (!(plan instanceof Error)) {
      const unfilled = done === 'inserted into' ? await unfilledColumns(tx, plan) : [];
      for (const { table: base, name } of unfilled) {
        const cure = `alter table ${base} alter ${name} set default …;`;
        findings.push(failure(`${base}.${name} needs a value that friendmap's inserts do not give`, cure));
      }
    } else if (plan.code === LOCKED) {
      findings.push(remark(`${table.name} is locked by another session, so it was checked only in part`));
      break;
    } else if (plan.routine === REPLICA_CHECK) {
      const cure = 'Give the table a primary key as its replica identity, or leave it out of the publication';
      findings.push(failure(`${table.name} cannot be ${done}: ${plan.message}`, cure));
    } else if (isGranted || plan.code !== NO_PRIVILEGE) {
      const cure =
        plan.code === NO_PRIVILEGE
          ? "Grant that to the view's owner or, for a security_invoker view, to friendmap's role"
          : 'Make it a simple view: one table, written columns only renamed, no DISTINCT or GROUP BY';
      findings.push(failure(`${table.name} cannot be ${done}: ${plan.message}`, cure));
    }
  }
  return findings;
}
