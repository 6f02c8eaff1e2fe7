// Every sentence that a user reads comes from here. English defines the codes, and Thai must have them all.
import { en } from './en/index.js';
import { th } from './th/index.js';

export const LANGUAGES = ['th', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

type Catalogue = typeof en;
const CATALOGUES: Record<Language, Catalogue> = { th, en };

/** A code that programs see, such as `invalid_date`, alone or with a variant: `invalid_date.day_number`. */
export type Code = keyof Catalogue;

/** `[]`, or `[params]` for a sentence that has any. */
export type Params<C extends Code> = Parameters<Catalogue[C]>;

/** A sentence that has no language yet. Plain JSON. */
export interface Message {
  code: Code;
  params?: object;
}

export function message<C extends Code>(code: C, ...[params]: Params<C>): Message {
  return { code, params };
}

export function say({ code, params }: Message, language: Language): string {
  return (CATALOGUES[language][code] as (params?: object) => string)(params);
}

/** The code without its variant. */
export function publicCode(code: string): string {
  return code.replace(/\..*/, '');
}
