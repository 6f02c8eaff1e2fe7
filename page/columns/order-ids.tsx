import type { VNode } from 'preact';
import type { MappingInput } from '../../vocabulary/spec.js';
import { idColumns } from '../counting.js';
import { Select } from '../parts/fields.js';
import type { Editing } from '../parts/setting.js';
import { withMapping } from '../settings.js';
import { useWords } from '../words/index.js';

/** No column is named so, as a name has no tab. */
const EVERY_ROW = '\t';

interface Props extends Editing {
  mapping: MappingInput;
  columns: string[];
}

/** The columns that name one order, or one item of it, for a mapping that counts. */
export function OrderIds({ mapping, columns, choices, onChange }: Props): VNode {
  const words = useWords().orders;
  const [order, ...items] = idColumns(mapping);
  const set = (per: string[] | undefined): void =>
    onChange(withMapping(choices, mapping.target, (own) => ({ ...own, per })));
  const named = (names: string[]): [string, string][] => names.map((name) => [name, name]);
  // A spec from elsewhere may name an item by several columns.
  const item = items.join(' + ');
  const itemChoices = new Set([...columns.filter((name) => name !== order), ...(item ? [item] : [])]);
  return (
    <>
      <Select
        label={words.orderColumn}
        value={order ?? (mapping.per ? EVERY_ROW : '')}
        options={[['', words.notChosen], [EVERY_ROW, words.everyRow], ...named(columns)]}
        onChange={(name) => set(name === EVERY_ROW ? [] : name ? [name] : undefined)}
      />
      {order && (mapping.combine !== 'count' || item) && (
        <Select
          label={words.itemColumn}
          value={item}
          options={[['', words.noItem], ...named([...itemChoices])]}
          onChange={(name) => set(name ? [order, name] : [order])}
        />
      )}
    </>
  );
}
