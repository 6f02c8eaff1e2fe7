// The sentences of faults and refusals. English defines the codes, and Thai must have them all.
import { en } from './en/index.js';
import { th } from './th/index.js';

export const LANGUAGES = ['th', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

type CoreSentences = typeof en;
/** Each feature adds its codes to this type, and its sentences with `addSentences`. */
export interface Catalogue extends CoreSentences {}
const CATALOGUES = { th: { ...th }, en: { ...en } } as Record<Language, Catalogue>;

export function addSentences(sentences: Record<Language, Partial<Catalogue>>): void {
  for (const language of LANGUAGES) Object.assign(CATALOGUES[language], sentences[language]);
}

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

/** False for a variant that an earlier release stored, and that has gone since. */
export function isCode(code: string): code is Code {
  return Object.hasOwn(CATALOGUES.en, code);
}

/** The code without its variant. */
export function publicCode(code: string): string {
  return code.replace(/\..*/, '');
}
