import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { en } from './en.js';
import { th } from './th.js';

export type Words = typeof en;
export const WORDS = { th, en };
export type Language = keyof typeof WORDS;

export const WordsContext = createContext(en);
const REMEMBERED = 'friendmap:language';

export function useWords(): Words {
  return useContext(WordsContext);
}

export function preferredLanguage(): Language {
  const wishes = [localStorage.getItem(REMEMBERED), ...navigator.languages.map((tag) => tag.split('-')[0])];
  return wishes.find((wish) => wish === 'th' || wish === 'en') ?? 'en';
}

export function rememberLanguage(language: Language): void {
  localStorage.setItem(REMEMBERED, language);
}
