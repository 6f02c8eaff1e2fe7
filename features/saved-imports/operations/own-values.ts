// Replacements that give one customer's own value, and would give it to others in the next file.
import { readCatalog } from '../../../db/cms/accounts.js';
import { planned } from '../../../rules/plan/make-plan.js';
import { withoutOwnValues } from '../../../rules/plan/own-values.js';
import type { Services } from '../../../runtime/services.js';
import type { MappingInput } from '../../../vocabulary/spec.js';
import { lockSavedImport, replaceSavedSpec, type SavedImport } from '../db/saved-imports.js';
import type { SavedImportView } from '../schemas.js';

type Stores = Pick<Services, 'db' | 'settings'>;

/** Gives what is fit to keep of a mapping. One that the account no longer accepts stays as it is. */
export async function keptPartFor(
  { db, settings }: Stores,
  accountId: number,
): Promise<(input: MappingInput) => MappingInput> {
  const catalog = await readCatalog(db, accountId, settings.WRITABLE_FIELDS);
  // Or tonight's file would bring back an attribute that the CMS has since deleted.
  return ({ newAttribute: _, ...input }) => {
    const mapping = planned(input, catalog);
    return mapping ? withoutOwnValues(input, mapping) : input;
  };
}

export async function ownValuesOf(
  services: Stores,
  { accountId, spec }: SavedImport,
): Promise<SavedImportView['ownValues']> {
  const replacing = spec.mappings.filter(({ values }) => values);
  if (replacing.length === 0) return [];
  const keptPart = await keptPartFor(services, accountId);
  return replacing.flatMap((mapping) => {
    const kept = keptPart(mapping).values ?? {};
    return Object.entries(mapping.values ?? {})
      .filter(([from]) => !Object.hasOwn(kept, from))
      .map(([from, to]) => ({ csvColumn: mapping.csvColumn ?? '', from, to: String(to) }));
  });
}

/** Files that have arrived already keep the mappings that they got. */
export async function removeOwnValues(services: Stores, { id, accountId }: SavedImport): Promise<void> {
  const keptPart = await keptPartFor(services, accountId);
  await services.db.transaction(async (tx) => {
    const spec = (await lockSavedImport(tx, id))?.spec;
    if (spec) await replaceSavedSpec(tx, id, { ...spec, mappings: spec.mappings.map(keptPart) });
  });
}
