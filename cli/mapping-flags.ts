// The flags for keys and mappings. Each row of MAPPING_OPTIONS gets one.
import type { Command } from 'commander';
import { Option } from 'commander';
import { z } from 'zod';
import { type Catalog, targetName } from '../rules/plan/plan.js';
import { parseTarget, resolveTarget } from '../rules/plan/targets.js';
import { columnName } from '../rules/text.js';
import { WrongCall } from '../vocabulary/faults.js';
import { parseInput } from '../vocabulary/input.js';
import {
  fitsKind,
  type KeyInput,
  type MappingInput,
  type MappingOptionName,
  mappingOptionRows,
} from '../vocabulary/spec.js';
import { collect } from './flags.js';
import { flagOf, fromText, placeholderOf } from './option-flags.js';

export type MappingFlags = Partial<Record<'key' | 'map' | 'value' | MappingOptionName, string[]>>;

/** An option for the mappings that `scope` names by their column or target, or for all that it fits. */
interface Setting {
  scope: string | undefined;
  choice: unknown;
}

export function withMappingFlags(command: Command): Command {
  command
    .option(
      '--key <column=field>',
      'what to match on: mobile_no, email, user_id or custom.<key>; up to five',
      collect,
    )
    .option('--map <column=target...>', 'what to write: field.<column> or custom.<key>', collect)
    .option('--value <target=value>', 'one value for every matched row', collect);
  for (const [name, { schema }] of mappingOptionRows) {
    const option = new Option(`${flagOf(name)} ${shapeOf(schema)}`, schema.description).argParser(collect);
    command.addOption(schema instanceof z.ZodBoolean ? option.preset('true') : option);
  }
  return command.addHelpText('after', "\nIn a mapping's option, a target may stand in place of the column.");
}

function shapeOf(schema: z.ZodType): string {
  if (schema instanceof z.ZodBoolean) return '[column]';
  return schema instanceof z.ZodRecord ? '<column=from=to...>' : `<[column=]${placeholderOf(schema)}>`;
}

export function keysFrom({ key }: MappingFlags): KeyInput[] | undefined {
  return key?.map((text) => {
    const [csvColumn, field] = pair('--key', text, text.lastIndexOf('='));
    return { field, csvColumn };
  });
}

/** Undefined if the flags do not say what to write. */
export function mappingsFrom({ map = [], value = [] }: MappingFlags): MappingInput[] | undefined {
  // A column's name may hold "=", and so may a value.
  const columns = map.map((text) => pair('--map', text, text.lastIndexOf('=')));
  const values = value.map((text) => pair('--value', text, text.indexOf('=')));
  const mappings = [
    ...columns.map(([csvColumn, target]) => ({ csvColumn, target })),
    ...[...new Set(values.map(([target]) => target))].map((target) => {
      const items = values.filter(([own]) => own === target).map(([, item]) => item);
      return { value: items.length === 1 ? items[0] : items, target };
    }),
  ];
  return mappings.length > 0 ? mappings : undefined;
}

function pair(flag: string, text: string, at: number): [string, string] {
  if (at < 1 || at === text.length - 1) throw new WrongCall('invalid_input.flag_pair', { flag, text });
  return [text.slice(0, at), text.slice(at + 1)];
}

/** A setting for a target outranks one for its column, which outranks one for all. */
export function withSettings(
  mappings: MappingInput[],
  flags: MappingFlags,
  catalog: Catalog,
): MappingInput[] {
  const applied = mappings.map((mapping) => ({ ...mapping }));
  const hasTarget = ({ target }: MappingInput, scope: string): boolean =>
    fullName(target) === fullName(scope);
  const hasColumn = ({ csvColumn }: MappingInput, scope: string): boolean =>
    columnName(csvColumn ?? '') === columnName(scope);
  // A column called "email" is meant before the field of that name.
  const namesColumn = (scope: string): boolean => applied.some((mapping) => hasColumn(mapping, scope));
  const rank = ({ scope }: Setting): number => (scope === undefined ? 0 : namesColumn(scope) ? 1 : 2);

  for (const [name, { schema, needs, ignoredElsewhere }] of mappingOptionRows) {
    const flag = flagOf(name);
    const settings = gathered((flags[name] ?? []).map((text) => readSetting(flag, schema, text)));
    for (const { scope, choice } of settings.sort((a, b) => rank(a) - rank(b))) {
      const named = applied.filter(
        (mapping) => !scope || (namesColumn(scope) ? hasColumn : hasTarget)(mapping, scope),
      );
      if (scope && named.length === 0) throw new WrongCall('invalid_input.not_mapped', { flag, name: scope });
      const fitting = named.filter(
        ({ csvColumn, target }) =>
          fitsKind(name, choice, resolveTarget(target, catalog).kind) && (csvColumn || needs !== 'csvColumn'),
      );
      // Where it fits nothing, the plan says why.
      for (const mapping of fitting.length > 0 || ignoredElsewhere ? fitting : named) {
        const isEntry = schema instanceof z.ZodRecord;
        Object.assign(mapping, {
          [name]: isEntry ? { ...(mapping[name] as object), ...(choice as object) } : choice,
        });
      }
    }
  }
  return applied;
}

function fullName(target: string): string {
  return targetName(parseTarget(target));
}

/** An option that is a list takes one flag for each item. */
function gathered(settings: Setting[]): Setting[] {
  return settings.map(({ scope, choice }) => ({
    scope,
    choice: Array.isArray(choice)
      ? settings.flatMap((other) => (other.scope === scope ? other.choice : []))
      : choice,
  }));
}

function readSetting(flag: string, schema: z.ZodType, text: string): Setting {
  if (schema instanceof z.ZodRecord) {
    const [, scope, from = '', to] = /^(.+)=([^=]*)=([^=]*)$/s.exec(text) ?? [];
    if (!scope) throw new WrongCall('invalid_input.flag_triple', { flag, text });
    return { scope, choice: { [from]: to || null } };
  }
  const at = text.lastIndexOf('=');
  if (schema instanceof z.ZodBoolean && at < 0 && !/^(true|false)$/.test(text))
    return { scope: text, choice: true };
  if (schema.safeParse([]).success) {
    // With nothing after the "=", the list is empty.
    const items = text.slice(at + 1) === '' ? [] : [text.slice(at + 1).replaceAll('\\n', '\n')];
    return { scope: at > 0 ? text.slice(0, at) : undefined, choice: parseInput(schema, items, flag) };
  }
  const [scope, choice] = at < 0 ? [undefined, text] : pair(flag, text, at);
  return { scope, choice: parseInput(schema, fromText(schema, choice), flag) };
}
