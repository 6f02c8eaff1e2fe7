import { readCatalog } from '../../../db/cms/accounts.js';
import { cmsColumns } from '../../../db/cms/columns.js';
import type { Transaction } from '../../../db/database.js';
import { requireAccount } from '../../../operations/jobs.js';
import { localeOf } from '../../../operations/plan.js';
import { namesIdentifier } from '../../../rules/columns/whose.js';
import { BUILT_IN_KEYS, resolveKeyField } from '../../../rules/plan/targets.js';
import type { Services } from '../../../runtime/services.js';
import { listSharers } from '../db/friends.js';
import { countOwners, listKeys, SCANNING, usedKeyFields } from '../db/keys.js';
import type { Coverage, Sharers } from '../schemas.js';
import { selectionOf } from './select.js';

const NAME_COLUMNS = ['display_name', 'firstname'];

/** Of the built-in keys, and of the attributes that are named like an id or that a job has had as a key. */
export async function coverageOf(
  { db, settings }: Services,
  accountId: number,
  signal?: AbortSignal,
): Promise<Coverage> {
  await requireAccount(db, accountId);
  const catalog = await readCatalog(db, accountId, []);
  const used = await usedKeyFields(db, accountId);
  const custom = catalog.attributes.filter(
    (attribute) =>
      used.includes(`custom.${attribute.key}`) ||
      (['string', 'number'].includes(attribute.dataType) && namesIdentifier(attribute)),
  );
  const fields = [...BUILT_IN_KEYS, ...custom.map(({ key }) => `custom.${key}`)];

  async function count(tx: Transaction): Promise<Coverage> {
    const { friends } = await tx.one<{ friends: number }>(
      `select count(*) as friends from ${tx.cms('line_user')} where line_oa_id = $1::bigint`,
      [accountId],
    );
    const keys: Coverage['keys'] = [];
    for (const [at, field] of fields.entries()) {
      const key = { column: '', ...resolveKeyField(field, catalog) };
      keys.push({
        field,
        ...(await countOwners(tx, await listKeys(tx, accountId, key, localeOf(settings), `key_${at}`))),
      });
    }
    return { friends, keys };
  }
  return db.transaction(count, { snapshot: true, settings: SCANNING, signal });
}

export async function sharersOf(
  services: Services,
  accountId: number,
  field: string,
  signal?: AbortSignal,
): Promise<Sharers> {
  const { shared, ...selection } = await selectionOf(services, accountId, { shared: field });
  const present = (await cmsColumns(services.db, 'line_user')).map(({ name }) => name);
  const names = NAME_COLUMNS.filter((name) => present.includes(name));
  return { items: shared ? await listSharers(services.db, { ...selection, shared }, names, signal) : [] };
}
