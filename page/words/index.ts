// The page's own words, in parts by screen. A fault's words come from `words/`, as the server's do.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { LANGUAGES, type Language } from '../../words/index.js';
import { en } from './en/index.js';
import { th } from './th/index.js';

export type Words = typeof en;
export const WORDS: Record<Language, Words> = { th, en };

export const WordsContext = createContext(en);
const REMEMBERED = 'friendmap:language';

export function useWords(): Words {
  return useContext(WordsContext);
}

export function preferredLanguage(): Language {
  const preferences = [
    localStorage.getItem(REMEMBERED),
    ...navigator.languages.map((tag) => tag.split('-')[0]),
  ];
  return (
    preferences.flatMap((preference) => LANGUAGES.filter((language) => language === preference))[0] ?? 'en'
  );
}

export function rememberLanguage(language: Language): void {
  localStorage.setItem(REMEMBERED, language);
}
