import { isDeepStrictEqual } from 'node:util';
import { readCatalog } from '../../db/cms/accounts.js';
import { insertAttribute, mayInsertAttributes } from '../../db/cms/attributes.js';
import type { Transaction } from '../../db/database.js';
import type { Run } from '../../db/runs/runs.js';
import { planOf } from '../../db/runs/runs.js';
import { refusalOf } from '../../db/sqlstate.js';
import { requireAccount } from '../../operations/jobs.js';
import { planned } from '../../rules/plan/make-plan.js';
import { newAttributesIn } from '../../rules/plan/new-attributes.js';
import type { Attribute } from '../../rules/plan/plan.js';
import { targetName } from '../../rules/plan/plan.js';
import type { Services } from '../../runtime/services.js';
import { JobError, WrongCall } from '../../vocabulary/faults.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { Definition } from '../../vocabulary/spec.js';
import type { Code, Params } from '../../words/index.js';
import { refuseFaultyDefinition } from './rules/definition.js';

type Asked = Definition & { key: string };

/** Gives false if the account has just this attribute already. Throws a WrongCall. */
export async function define({ db }: Services, accountId: number, asked: Asked): Promise<boolean> {
  await requireAccount(db, accountId);
  return db.transaction(async (tx) => {
    // A view, or a table without a unique key, would take the same attribute twice.
    await tx.run(`select pg_advisory_xact_lock(hashtext('friendmap.define'), hashtext($1))`, [accountId]);
    const known = (await readCatalog(tx, accountId, [])).attributes;
    if (known.some((attribute) => isDeepStrictEqual(attribute, asAttribute(asked)))) return false;
    await create(tx, accountId, asked, known, true);
    return true;
  });
}

/** Creates what the job's mappings ask for, together with its staged file. A check only sees whether it could. */
export async function defineForJob(tx: Transaction, run: Run): Promise<void> {
  for (const asked of newAttributesIn(run.spec?.mappings)) {
    const catalog = await readCatalog(tx, run.accountId, []);
    const target = `custom.${asked.key}`;
    const ownKind = planOf(run).mappings.find((mapping) => targetName(mapping.target) === target)?.kind;
    if (planned({ csvColumn: 'value', target }, catalog)?.kind === ownKind) continue;
    await create(tx, run.accountId, asked, catalog.attributes, RUN_KINDS[run.kind].writes).catch((error) => {
      if (!(error instanceof WrongCall)) throw error;
      // In a run, the same words end the job.
      throw new JobError(error.fault.code, ...([error.fault.params] as Params<Code>));
    });
  }
}

function asAttribute({ key, type, label, options = [] }: Asked): Attribute {
  return { key, label: label ?? null, dataType: type, options: options.length > 0 ? options : null };
}

async function create(
  tx: Transaction,
  accountId: number,
  asked: Asked,
  known: Attribute[],
  writes: boolean,
): Promise<void> {
  refuseFaultyDefinition(asked, known);
  if (!(await mayInsertAttributes(tx))) throw new WrongCall('may_not_define');
  if (!writes) return;
  await insertAttribute(tx, accountId, asAttribute(asked)).catch((error) => {
    const refusal = refusalOf(error);
    throw refusal ? new WrongCall('attribute_refused', { key: asked.key, rule: refusal.detail }) : error;
  });
}
