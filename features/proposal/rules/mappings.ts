// Where each column goes, by its name.

import { isFullName } from '../../../rules/cells/signs.js';
import { namesOfField, squeeze } from '../../../rules/columns/field-names.js';
import { planned } from '../../../rules/plan/make-plan.js';
import type { Catalog } from '../../../rules/plan/plan.js';
import type { MappingInput } from '../../../vocabulary/spec.js';
import { type Message, message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import { BARE_NAMES, FULL_NAMES, namesOfAttribute } from './names.js';
import { type Column, mostly, type Sample } from './sample.js';

const NAME_PARTS = ['firstname', 'lastname'] as const;

/** A column that could be two targets is left out, and so is a target that two columns could be. */
export function mappingsByName(
  columns: Column[],
  sample: Sample,
  catalog: Catalog,
): { mappings: MappingInput[]; reasons: Message[] } {
  const squeezed = columns.map(({ name }) => squeeze(name));
  const named = (names: string[]): Column[] => columns.filter((_, at) => names.includes(squeezed[at] ?? ''));
  const holdsFullNames = (column: Column): boolean => mostly(sample, column, isFullName);

  const [hasFirstName, hasLastName] = NAME_PARTS.map((field) => named(namesOfField(field)).length > 0);
  const bareNames = hasLastName && !hasFirstName ? named(BARE_NAMES) : [];
  const candidates = [
    ...catalog.fields.map(({ name }) => ({
      target: `field.${name}`,
      found: [...named(namesOfField(name)), ...(name === 'firstname' ? bareNames : [])],
    })),
    ...catalog.attributes.map((attribute) => ({
      target: `custom.${attribute.key}`,
      found: named(namesOfAttribute(attribute)),
    })),
  ];
  const [fullName, rivalName] =
    hasFirstName || hasLastName ? [] : [...named(FULL_NAMES), ...named(BARE_NAMES).filter(holdsFullNames)];

  const mappings = columns
    .flatMap((column): MappingInput[] => {
      const csvColumn = column.name;
      const [only, rival] = candidates.filter(({ found }) => found.includes(column));
      if (only) return rival || only.found.length > 1 ? [] : [{ csvColumn, target: only.target }];
      if (column !== fullName || rivalName) return [];
      return NAME_PARTS.map((part) => ({ csvColumn, target: `field.${part}`, part }));
    })
    .filter((mapping) => planned(mapping, catalog));
  const isSplit = fullName && mappings.some(({ part }) => part);
  return {
    mappings,
    reasons: isSplit ? [message('proposed.full_name', { column: clip(fullName.name) })] : [],
  };
}
