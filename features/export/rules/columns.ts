// An export's columns, and the text of its cells.

import { planned } from '../../../rules/plan/make-plan.js';
import type { Catalog } from '../../../rules/plan/plan.js';
import type { ExportedColumn } from '../../../rules/table.js';
import { cleanText, columnName } from '../../../rules/text.js';
import type { TargetKind } from '../../../vocabulary/spec.js';
import type { Language } from '../../../words/index.js';
import { LABELS } from '../../../words/labels/index.js';
import { clip } from '../../../words/quoting.js';

export interface Column extends ExportedColumn {
  /** An attribute of a type that imports do not know goes out as text. */
  kind: TargetKind;
}

const USUAL_FIELDS = ['display_name', 'firstname', 'lastname', 'mobile_no', 'email'];
/** Every account has these, even where imports may not write them. */
const KEY_FIELDS = ['mobile_no', 'email'];
/** A spreadsheet would change it, or an import would take it for one of its own. */
const UNSAFE_HEADING =
  /^(?:\P{L}*$|['=+\-@＝＋－＠]|friendmap |import[_:]|การนำเข้า:|true$|false$)|\(friendmap\)$/iu;
const LONGEST_HEADING = 255;
const NEEDS_QUOTES = /[,;|\r\n，、；"“]|:::|^\[/;

/** Under the account's own labels. Where one would not do, the target's name stands beside it. */
export function columnsOf(catalog: Catalog, language: Language): Column[] {
  const present = [...new Set([...catalog.fields.map(({ name }) => name), ...KEY_FIELDS])];
  const fields = [...new Set([...USUAL_FIELDS.filter((name) => present.includes(name)), ...present])].map(
    (name) => ({ target: `field.${name}`, label: LABELS[language].fields[`field.${name}`] ?? name }),
  );
  const attributes = catalog.attributes.map(({ key, label }) => ({
    target: `custom.${key}`,
    label: clip(cleanText(label ?? '') || key, LONGEST_HEADING).replace(/\p{Cc}/gu, ''),
  }));
  const all = [...fields, ...attributes];
  const names = all.map(({ label }) => columnName(label));
  return all.map(({ target, label }, at) => {
    const name = names[at] ?? '';
    const isOwn = names.indexOf(name) === at && (at < fields.length || names.lastIndexOf(name) === at);
    const heading = UNSAFE_HEADING.test(label)
      ? `${target} (${label})`
      : isOwn
        ? label
        : `${label} (${target})`;
    return { heading, target, kind: planned({ csvColumn: 'value', target }, catalog)?.kind ?? 'text' };
  });
}

/** A stored value, as Postgres gives it in text, in the spelling that an import reads back. */
export function cellOf({ kind }: Column, stored: string): string {
  if (kind === 'date' && stored.length > 10) return /^\d{4}-\d\d-\d\d(?=[T ])/.exec(stored)?.[0] ?? stored;
  return kind === 'list' && stored[0] === '[' ? (listText(stored) ?? stored) : stored;
}

function listText(json: string): string | undefined {
  try {
    const items = (JSON.parse(json) as unknown[]).map((item) =>
      typeof item === 'string' ? item : JSON.stringify(item),
    );
    return items
      .map((item) => (NEEDS_QUOTES.test(item) ? `"${item.replaceAll('"', '""')}"` : item))
      .join(', ');
  } catch {
    // The CMS has stored a text that only begins like a list.
    return undefined;
  }
}
