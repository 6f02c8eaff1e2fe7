// To friendmap, a row that a policy hides is a row that does not exist.
import type { Sql } from './database.js';
import type { Relation } from './inspect.js';

/** As `pg_policy` writes them. */
const COMMANDS = { select: 'r', insert: 'a', update: 'w', delete: 'd' };
export type SqlCommand = keyof typeof COMMANDS;

export interface GuardedTable {
  /** Quoted, as is `role`. */
  table: string;
  /** Whom the policies judge: this role or, behind a view, the view's owner. */
  role: string;
  /** No further policy can open what a restrictive one closes. */
  restricted: boolean;
}

/** The table, or those behind the view, whose policies may hide or refuse rows for one of the commands. */
export function guardedTables(sql: Sql, { oid }: Relation, commands: SqlCommand[]): Promise<GuardedTable[]> {
  return sql.rows(
    `with recursive me as (select oid from pg_roles where rolname = current_user),
     reached (oid, role) as (
       select $1::oid, oid from me
       union
       select refobjid,
         case when array_to_string(reloptions, ',') ~* 'security_invoker=(t|on|y|1)' then me.oid else relowner end
       from me, reached
       join pg_class view on view.oid = reached.oid and relkind = 'v'
       join pg_rewrite rule on ev_class = view.oid
       join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid and refclassid = 'pg_class'::regclass
     )
     select format('%I.%I', nspname, relname) as table, quote_ident(rolname) as role, bool_or(restricted) as restricted
     from reached
     join pg_class c on c.oid = reached.oid
     join pg_namespace n on n.oid = relnamespace
     join pg_roles r on r.oid = reached.role
     cross join unnest($2::text[]) command
     cross join lateral (
       select count(*) filter (where polpermissive and takes_all) > 0 as permitted,
         count(*) filter (where not polpermissive and takes_all is not true) > 0 as restricted
       from pg_policy, lateral (
         select (command = 'a' or pg_get_expr(polqual, polrelid) = 'true')
           and (command in ('r', 'd') or pg_get_expr(coalesce(polwithcheck, polqual), polrelid) = 'true') as takes_all
       ) expressions
       where polrelid = c.oid and polcmd::text in ('*', command)
         and exists (select from unnest(polroles) given
                     where case when given = 0 then true else pg_has_role(r.oid, given, 'usage') end)
     ) policies
     where relrowsecurity and not (rolsuper or rolbypassrls)
       and (relforcerowsecurity or not pg_has_role(r.oid, relowner, 'usage'))
       and (restricted or not permitted)
     group by 1, 2 order by 1`,
    [oid, commands.map((command) => COMMANDS[command])],
  );
}
