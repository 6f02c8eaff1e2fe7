import { readCatalog } from '../db/cms/accounts.js';
import { makePlan } from '../rules/make-plan.js';
import type { Mapping } from '../rules/plan.js';
import type { Services } from '../runtime/services.js';
import { JobError } from '../vocabulary/faults.js';
import { requireAccount } from './jobs.js';

const KEY_FIELDS = ['mobile_no', 'email', 'user_id'];

interface WritableTarget extends Pick<Mapping, 'kind' | 'options'> {
  name: string;
  label: string | null;
}

/** What an account's jobs may match by and write to: whatever a plan would accept. */
export async function listTargets(
  { db, settings }: Services,
  accountId: number,
): Promise<{ keys: string[]; targets: WritableTarget[] }> {
  await requireAccount(db, accountId);
  const catalog = await readCatalog(db, accountId, settings.WRITABLE_FIELDS);
  const locale = { country: settings.COUNTRY, timeZone: settings.TIME_ZONE };
  const fields = catalog.fields.map(({ name }) => ({ name: `field.${name}`, label: null }));
  const attributes = catalog.attributes.map(({ key, label }) => ({ name: `custom.${key}`, label }));

  const targets = [...fields, ...attributes].flatMap(({ name, label }) => {
    const key = { field: 'user_id', csvColumn: 'key' };
    try {
      const { mappings } = makePlan(key, [{ csvColumn: 'value', target: name }], catalog, locale);
      return mappings.map(({ kind, options }) => ({ name, label, kind, options }));
    } catch (error) {
      if (error instanceof JobError) return [];
      throw error;
    }
  });
  return { keys: [...KEY_FIELDS, ...attributes.map(({ name }) => name)], targets };
}
