// A flag for each option of a job, made from its schema.

import type { Command } from 'commander';
import { z } from 'zod';
import { columnName } from '../rules/text.js';
import { WrongCall } from '../vocabulary/faults.js';
import { parseInput } from '../vocabulary/input.js';
import type { Condition } from '../vocabulary/spec.js';

/** `headerRow` gives `--header-row`. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function placeholderOf(schema: z.ZodType): string {
  if (schema instanceof z.ZodEnum) return schema.options.join('|');
  return schema instanceof z.ZodNumber ? 'number' : 'text';
}

/** A flag is text, which stands for a number or a truth value where the option takes no text. */
export function fromText(schema: z.ZodType, text: string): unknown {
  const readings = [
    text,
    /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text,
    /^(true|false)$/.test(text) ? text === 'true' : text,
    /^(tab|\\t)$/i.test(text) ? '\t' : text,
  ];
  return readings.find((reading) => schema.safeParse(reading).success) ?? readings[1];
}

export function withOptionFlags(command: Command, options: z.ZodObject): Command {
  // `--language` is every command's.
  for (const [name, optional] of Object.entries(options.shape).filter(([name]) => name !== 'language')) {
    const schema = optional.unwrap();
    if (name === 'where') command.option('--where <column=value>', optional.description, withCondition);
    // Any other list is too long for a flag, and goes in the spec's file.
    if (schema instanceof z.ZodArray) continue;
    if (schema instanceof z.ZodBoolean) command.option(flagOf(name), optional.description);
    else
      command.option(`${flagOf(name)} <${placeholderOf(schema)}>`, optional.description, (text) =>
        fromText(schema, text),
      );
  }
  return command;
}

/** Flags for the same column give it several values. */
function withCondition(text: string, earlier: Condition[] = []): Condition[] {
  const at = text.indexOf('=');
  if (at < 1) throw new WrongCall('invalid_input.flag_pair', { flag: '--where', text });
  const [csvColumn, value] = [text.slice(0, at), text.slice(at + 1)];
  const same = earlier.find((condition) => columnName(condition.csvColumn) === columnName(csvColumn));
  return [
    ...earlier.filter((condition) => condition !== same),
    { csvColumn, in: [...(same?.in ?? []), value] },
  ];
}

export function givenOptions<Options>(command: Command, options: z.ZodType<Options>): Options {
  return parseInput(options, command.optsWithGlobals(), 'options');
}
