// `where`, in SQL over the CMS's `friend`. A value is compared as an import would read it.

import pg from 'pg';
import type { Target } from '../../../rules/plan/plan.js';
import type { TargetKind } from '../../../vocabulary/spec.js';

export interface Wanted {
  target: Target;
  kind: TargetKind;
  /** Null is no value. A phone or an email is in the form of a key. */
  values: (string | null)[];
}

/** As `columnName` spells a text, but for the case of letters, which both sides leave to Postgres. */
function comparable(text: string): string {
  const joined = `regexp_replace(translate(${text}, U&'\\200B\\2060\\FEFF', ''), U&'\\0E4D([\\0E48-\\0E4B]?)\\0E32', U&'\\005C1\\0E33', 'g')`;
  return `lower(btrim(regexp_replace(replace(${joined}, 'เเ', 'แ'), '\\s+', ' ', 'g')))`;
}

/** `values` is SQL for a `text[]`, and `keys` a query for the friends' keys if the target is a phone or an email. */
export function conditionOf({ target, kind, values: given }: Wanted, values: string, keys?: string): string {
  const name = pg.escapeLiteral(target.name);
  const text =
    target.store === 'field'
      ? `friend.${pg.escapeIdentifier(target.name)}::text`
      : `(friend.custom_attribute ->> ${name})`;
  const isAmong = (own: string): string =>
    `${comparable(own)} = any(array(select ${comparable('value')} from unnest(${values}) value))`;
  const byKind: Partial<Record<TargetKind, string>> = {
    number: `case when ${text} ~ '^-?[0-9]+([.][0-9]+)?$' then ${text}::numeric end = any(${values}::numeric[])`,
    date: `left(${text}, 10) = any(${values})`,
    boolean: `${text} = any(${values})`,
    list: `exists (select from jsonb_path_query(friend.custom_attribute -> ${name}, 'lax $[*]') item
                   where ${isAmong(`item #>> '{}'`)})`,
  };
  const has = keys
    ? `friend.id in (select id from (${keys}) keys where key = any(${values}))`
    : (byKind[kind] ?? isAmong(text));
  return given.includes(null) ? `(${has} or coalesce(btrim(${text}), '') in ('', '[]'))` : has;
}
