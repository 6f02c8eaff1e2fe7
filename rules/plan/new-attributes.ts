import type { Definition } from '../../vocabulary/spec.js';
import { mappingSchema } from '../../vocabulary/spec.js';
import type { Catalog } from './plan.js';
import { parseTarget } from './targets.js';

/** Those that a job's mappings ask for. A job's row may hold anything, and its plan says what is wrong with it. */
export function newAttributesIn(mappings: unknown): (Definition & { key: string })[] {
  return (Array.isArray(mappings) ? mappings : []).flatMap((mapping) => {
    const { target = '', newAttribute } =
      (mapping?.newAttribute && mappingSchema.safeParse(mapping).data) || {};
    const { store, name } = parseTarget(target);
    return newAttribute && store === 'custom' ? [{ key: name, ...newAttribute }] : [];
  });
}

/** The account as it will be once the job is imported. An attribute that it has already stays as it is. */
export function withNewAttributes(catalog: Catalog, mappings: unknown): Catalog {
  const added = newAttributesIn(mappings)
    .filter(({ key }) => !catalog.attributes.some((known) => known.key === key))
    .map(({ key, type, label = null, options }) => ({ key, label, dataType: type, options }));
  return { ...catalog, attributes: [...catalog.attributes, ...added] };
}
