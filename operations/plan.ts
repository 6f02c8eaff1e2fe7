import { readCatalog } from '../db/cms/accounts.js';
import { makePlan } from '../rules/plan/make-plan.js';
import { withNewAttributes } from '../rules/plan/new-attributes.js';
import type { Locale, Plan } from '../rules/plan/plan.js';
import type { Services } from '../runtime/services.js';
import type { Settings } from '../runtime/settings.js';
import { isoDay } from '../vocabulary/iso-day.js';

export function localeOf({ COUNTRY, TIME_ZONE }: Settings, began = new Date()): Locale {
  const today = isoDay(began, TIME_ZONE);
  return { country: COUNTRY, timeZone: TIME_ZONE, today };
}

/** Checks keys and mappings against the account as it is now. Throws a JobError. */
export async function planFor(
  { db, settings }: Pick<Services, 'db' | 'settings'>,
  accountId: number,
  uniqueKey: unknown,
  mappings: unknown,
  began?: Date,
): Promise<Plan> {
  const catalog = await readCatalog(db, accountId, settings.WRITABLE_FIELDS);
  return makePlan(uniqueKey, mappings, withNewAttributes(catalog, mappings), localeOf(settings, began));
}
