// A process runs one command, so it speaks one language.

import { type Language, type Message, say } from '../words/index.js';

let language: Language = 'en';

export function speak(chosen: Language): void {
  language = chosen;
}

/** A sentence of the catalogue, in the command's language. */
export function tell(message: Message): string {
  return say(message, language);
}

/** Gives the one of these tables that is in the command's language, whenever it is asked. */
export function spoken<Words>(tables: Record<Language, Words>): () => Words {
  return () => tables[language];
}

const THAI_NAMES = new Map<string, string>();

/** For statuses, phases and kinds of run. In English their codes serve. */
export function addThaiNames(names: Record<string, string>): void {
  for (const [code, name] of Object.entries(names)) THAI_NAMES.set(code, name);
}

export function nameOf(code: string): string {
  return (language === 'th' && THAI_NAMES.get(code)) || code;
}
