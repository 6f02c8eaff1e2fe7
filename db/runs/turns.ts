// An account has two lines, each in the order of its runs' ids: one for runs that write, and one for checks.
import { kindsWhere, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import type { Sql, Transaction } from '../database.js';
import { RUN_COLUMNS, type Run } from './runs.js';

type InLine = Pick<Run, 'kind' | 'accountId'>;

/** Runs begin under this lock, so that an account's runs commit in the order of their ids. */
export async function lockLine(tx: Transaction, accountId: number): Promise<void> {
  await tx.run(`select pg_advisory_xact_lock(hashtext('friendmap.line'), hashtext($1))`, [accountId]);
}

/** The first runs in the same line as `run`; by default, the one that has the turn. A paused check stands aside. */
export function frontOfLine(sql: Sql, run: InLine, limit = 1): Promise<Run[]> {
  const { writes } = RUN_KINDS[run.kind];
  return sql.rows(
    `select ${RUN_COLUMNS} from friendmap.run
     where account_id = $1 and state = 'open' and kind = any($2) and ($3 or not paused) order by id limit $4`,
    [run.accountId, kindsWhere((kind) => kind.writes === writes), writes, limit],
  );
}

/** The run that keeps this one from its turn, if any. A run that will write no more needs no turn. */
export async function runAhead(sql: Sql, run: Run): Promise<Run | undefined> {
  if (hasClosed(run)) return undefined;
  const ahead = [...(await frontOfLine(sql, run)), ...(await holdingUpChecks(sql, run.accountId))];
  return ahead.find(({ id }) => id < run.id);
}

export function holdingUpChecks(sql: Sql, accountId: number): Promise<Run[]> {
  return sql.rows(
    `select ${RUN_COLUMNS} from friendmap.run where account_id = $1 and state = 'open' and kind = any($2) order by id`,
    [accountId, kindsWhere(({ holdsUpChecks }) => holdsUpChecks)],
  );
}

/** Checks that queue up would keep the machine busy for long, at the cost of other accounts. */
export async function isInCrowd(sql: Sql, run: Run): Promise<boolean> {
  return !RUN_KINDS[run.kind].writes && (await frontOfLine(sql, run, 2)).length > 1;
}

export async function hasTurn(sql: Sql, run: Run): Promise<boolean> {
  return !(await runAhead(sql, run));
}
