import { type Command, InvalidArgumentError } from 'commander';
import { columnName } from '../rules/text.js';
import { WrongCall } from '../vocabulary/faults.js';
import type { MappingInput, UniqueKeyInput } from '../vocabulary/spec.js';

/** A value for the mappings of one column, or of all. */
interface ColumnSetting {
  column?: string;
  value: string;
}

const SETTINGS = {
  mode: { flag: '--mode', values: ['set', 'fill', 'replace'], help: 'set (default), fill or replace' },
  dateOrder: { flag: '--date-order', values: ['dmy', 'mdy'], help: 'dmy or mdy' },
  decimal: { flag: '--decimal', values: ['.', ','], help: 'the decimal mark, "." or ","' },
};

export interface MappingFlags extends Partial<Record<keyof typeof SETTINGS, ColumnSetting[]>> {
  key?: UniqueKeyInput;
  map?: MappingInput[];
}

export function withMappingOptions(command: Command): Command {
  command
    .option('--key <column=field>', 'what to match on: mobile_no, email, user_id or custom.<key>', (text) => {
      const [csvColumn, field] = pair(text);
      return { field, csvColumn };
    })
    .option('--map <column=target...>', 'what to write: field.<column> or custom.<key>', addMapping);
  for (const { flag, values, help } of Object.values(SETTINGS)) {
    command.option(
      `${flag} <[column=]value>`,
      `${help}; for one column or all`,
      (text, before: ColumnSetting[] = []) => {
        const [column, value] = text.includes('=') ? pair(text) : [undefined, text];
        if (!values.includes(value))
          throw new InvalidArgumentError(`The value must be one of: ${values.join(' ')}`);
        return [...before, { column, value }];
      },
    );
  }
  return command;
}

function addMapping(text: string, before: MappingInput[] = []): MappingInput[] {
  const [csvColumn, target] = pair(text);
  return [...before, { csvColumn, target }];
}

/** Split at the last "=", as a column's name may hold one. */
function pair(text: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at < 1 || at === text.length - 1) throw new InvalidArgumentError('Write it as COLUMN=VALUE.');
  return [text.slice(0, at), text.slice(at + 1)];
}

/** A column's own setting outranks the one for all columns. */
export function applyColumnSettings(mappings: MappingInput[], flags: MappingFlags): MappingInput[] {
  const applied = mappings.map((mapping) => ({ ...mapping }));
  for (const [name, { flag }] of Object.entries(SETTINGS)) {
    const given = flags[name as keyof typeof SETTINGS] ?? [];
    for (const { column, value } of given.toSorted((a, b) => Number(!b.column) - Number(!a.column))) {
      const chosen = applied.filter(
        ({ csvColumn }) => !column || columnName(csvColumn) === columnName(column),
      );
      if (chosen.length === 0)
        throw new WrongCall('invalid_input', `${flag} names "${column}", which is not mapped.`);
      for (const mapping of chosen) Object.assign(mapping, { [name]: value });
    }
  }
  return applied;
}
