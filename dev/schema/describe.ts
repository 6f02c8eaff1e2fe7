import type { Database } from '../../db/database.js';

const PREFACE = `-- friendmap's own tables as they stand after all migrations. \`npm run schema\` writes this file.
-- It is for reading: \`friendmap migrate\` creates the tables, and their triggers, from db/migrations.
`;

// From version 18 on, Postgres also lists each NOT NULL as a constraint, of the type n.
const TABLES = `
  select relname as name, obj_description(class.oid, 'pg_class') as comment,
    array(select concat_ws(' ', attname, format_type(atttypid, atttypmod),
            'collate ' || nullif(nullif(attcollation, 0)::regcollation::text, '"default"'),
            case when attidentity = 'a' then 'generated always as identity' when attnotnull then 'not null' end,
            'default ' || pg_get_expr(adbin, adrelid))
          from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
          where attrelid = class.oid and attnum > 0 and not attisdropped order by attnum)
    || array(select pg_get_constraintdef(oid, true) from pg_constraint
             where conrelid = class.oid and contype <> 'n' order by contype <> 'p', conname) as parts,
    array(select pg_get_indexdef(indexrelid, 0, true) from pg_index
          where indrelid = class.oid and not exists (select from pg_constraint where conindid = indexrelid)
          order by indexrelid::regclass::text collate "C") as indexes
  from pg_class class
  where relnamespace = 'friendmap'::regnamespace and relkind = 'r' and relname <> 'migration'
  order by relname`;

/** The text of db/schema.sql. It comes from the catalogue, because pg_dump's output differs between versions. */
export async function describeSchema(db: Database): Promise<string> {
  const tables = await db.transaction(
    (tx) => tx.rows<{ name: string; comment: string | null; parts: string[]; indexes: string[] }>(TABLES),
    { settings: { search_path: 'pg_catalog' } },
  );
  const texts = tables.map(({ name, comment, parts, indexes }) =>
    [
      comment ? `-- ${comment}\n` : '',
      `create table friendmap.${name} (\n  ${parts.join(',\n  ')}\n);\n`,
      ...indexes.map((index) => `${index};\n`),
    ].join(''),
  );
  return [PREFACE, ...texts].join('\n');
}
