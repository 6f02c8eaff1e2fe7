import type { MappingOptionName, MappingOptions } from '../../vocabulary/spec.js';
import { figure } from '../../words/quoting.js';

export type Lookup = Record<string, string | undefined>;

/** `unset` names the option's absence. Without it, absence means the first choice. */
export interface OptionWords<Value extends string = string> {
  label: string;
  unset?: string;
  choices: Record<Value, string>;
}

/** The options of a mapping that are a choice from a list. */
export type ChoiceOption = {
  [Name in MappingOptionName]: NonNullable<MappingOptions[Name]> extends string ? Name : never;
}[MappingOptionName];

/** The compiler insists on words for each such option and each of its choices. The page needs no more. */
export type MappingOptionWords = { [Name in ChoiceOption]: OptionWords<NonNullable<MappingOptions[Name]>> };

export function n(count: number | undefined): string {
  return figure(count ?? 0);
}

/** For English. */
export function some(count: number | undefined, noun: string): string {
  return `${n(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function moment(locale: string, iso: string): string {
  return new Date(iso).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}

export function day(locale: string, iso: string): string {
  return new Date(iso).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' });
}
