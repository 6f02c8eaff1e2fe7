import type { VNode } from 'preact';
import { type Language, rememberLanguage, useWords } from '../words/index.js';

const LANGUAGES = [
  ['th', 'ไทย'],
  ['en', 'English'],
] as const;

interface Props {
  /** Undefined when signed out. */
  route: string | undefined;
  language: Language;
  onLanguage(language: Language): void;
}

export function Header({ route, language, onLanguage }: Props): VNode {
  const { nav } = useWords();
  const current = ['friends', 'history'].find((section) => route?.startsWith(section)) ?? 'import';
  return (
    <header>
      <span class="brand">
        <img src="icon.svg" alt="" width="28" height="28" />
        friendmap
      </span>
      {route !== undefined && (
        <nav aria-label={nav.label}>
          {(['import', 'friends', 'history'] as const).map((section) => (
            <a
              key={section}
              href={section === 'import' ? '#/' : `#/${section}`}
              aria-current={section === current ? 'page' : undefined}
            >
              {nav[section]}
            </a>
          ))}
        </nav>
      )}
      <fieldset class="languages" aria-label={nav.language}>
        {LANGUAGES.map(([code, name]) => (
          <button
            key={code}
            type="button"
            lang={code}
            aria-pressed={code === language}
            onClick={() => {
              rememberLanguage(code);
              onLanguage(code);
            }}
          >
            {name}
          </button>
        ))}
      </fieldset>
    </header>
  );
}
