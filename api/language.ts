import { LANGUAGES, type Language, type Message, say } from '../words/index.js';

/** The language that an Accept-Language header weighs highest, of those that friendmap speaks. */
export function acceptedLanguage(acceptLanguage: string | undefined, fallback: Language): Language {
  const preferences = (acceptLanguage ?? '')
    .toLowerCase()
    .split(',')
    .map((preference) => {
      const [range = '', quality = 'q=1'] = preference.split(';').map((part) => part.trim());
      return { language: range.split('-')[0], weight: Number(quality.replace('q=', '')) || 0 };
    });
  const named = new Set(preferences.map(({ language }) => language));
  const others = [fallback, ...LANGUAGES].find((language) => !named.has(language));
  const [best] = preferences
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ language }) => (language === '*' ? others : LANGUAGES.find((own) => own === language)) ?? []);
  return best ?? fallback;
}

export function withText(message: Message, language: Language): Message & { text: string } {
  return { ...message, text: say(message, language) };
}
