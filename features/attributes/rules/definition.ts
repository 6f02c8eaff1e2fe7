import type { Attribute } from '../../../rules/plan/plan.js';
import { columnName } from '../../../rules/text.js';
import { ATTRIBUTE_KEY } from '../../../vocabulary/attributes.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { Definition } from '../../../vocabulary/spec.js';
import { clip } from '../../../words/quoting.js';

/** Throws a WrongCall. Keys and options are compared as a file's headings and cells are. */
export function refuseFaultyDefinition(
  { key, type, options = [] }: Definition & { key: string },
  known: Attribute[],
): void {
  if (!ATTRIBUTE_KEY.test(key)) throw new WrongCall('invalid_attribute.key', { key: clip(key) });
  const taken = known.find((attribute) => columnName(attribute.key) === columnName(key));
  if (taken) throw new WrongCall('attribute_exists', { key: taken.key, type: taken.dataType });
  if (type === 'select' && options.length === 0) throw new WrongCall('invalid_attribute.no_options');
  if (type !== 'select' && type !== 'list' && options.length > 0)
    throw new WrongCall('invalid_attribute.options', { type });
  const names = options.map(columnName);
  const twice = options.find((_, at) => names.indexOf(names[at] ?? '') < at);
  if (twice) throw new WrongCall('invalid_attribute.option_twice', { option: clip(twice) });
}
