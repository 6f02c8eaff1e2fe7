import { expect, test } from 'vitest';
import { acceptedLanguage } from '../../../api/language.js';

test.each([
  [undefined, 'th', 'th'],
  ['*', 'th', 'th'],
  ['ja, fr;q=0.8', 'en', 'en'],
  ['TH-th,en;q=0.9', 'en', 'th'],
  ['en;q=0.3, ja, th ; q=0.7', 'en', 'th'],
  ['en-GB,th', 'th', 'en'],
  ['th;q=0, *', 'th', 'en'],
  ['en;q=x, thai', 'th', 'th'],
])('%s, with the default %s, is %s', (header, fallback, language) => {
  expect(acceptedLanguage(header, fallback)).toBe(language);
});
