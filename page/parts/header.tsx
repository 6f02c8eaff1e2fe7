import type { VNode } from 'preact';
import { LANGUAGES, type Language } from '../../words/index.js';
import type { Section } from '../routes.js';
import { rememberLanguage, useWords } from '../words/index.js';

const OWN_NAMES: Record<Language, string> = { th: 'ไทย', en: 'English' };

interface Props {
  /** Undefined when signed out. */
  menu?: { section: Section; path: string }[];
  current?: Section;
  shop?: string;
  onLanguage(language: Language): void;
}

export function Header({ menu, current, shop, onLanguage }: Props): VNode {
  const t = useWords();
  return (
    <header>
      <span class="brand">
        <img src="icon.svg" alt="" width="28" height="28" />
        {shop ?? 'friendmap'}
      </span>
      {menu && (
        <nav aria-label={t.nav.label}>
          {menu.map(({ section, path }) => (
            <a key={section} href={`#/${path}`} aria-current={section === current ? 'page' : undefined}>
              {t.nav[section]}
            </a>
          ))}
        </nav>
      )}
      <fieldset class="languages" aria-label={t.nav.language}>
        {LANGUAGES.map((code) => (
          <button
            key={code}
            type="button"
            lang={code}
            aria-pressed={code === t.language}
            onClick={() => {
              rememberLanguage(code);
              onLanguage(code);
            }}
          >
            {OWN_NAMES[code]}
          </button>
        ))}
      </fieldset>
    </header>
  );
}
