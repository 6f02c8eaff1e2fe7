// An account has two lines, each in the order of its runs' ids: one for runs that write, and one for checks.
import { kindsWhere, RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import type { Sql, Transaction } from '../database.js';
import { RUN_COLUMNS, type Run } from './runs.js';

/** Two, so that a small check need not wait for a large one. */
const CHECKS_AT_A_TIME = 2;

type InLine = Pick<Run, 'kind' | 'accountId'>;

/** Runs begin under this lock, so that an account's runs commit in the order of their ids. */
export async function lockLine(tx: Transaction, accountId: number): Promise<void> {
  await tx.run(`select pg_advisory_xact_lock(hashtext('friendmap.line'), hashtext($1))`, [accountId]);
}

function placesFor({ kind }: InLine): number {
  return RUN_KINDS[kind].writes ? 1 : CHECKS_AT_A_TIME;
}

/** The first runs in the same line as `run`; by default, those that have a turn. A paused check stands aside. */
export function frontOfLine(sql: Sql, run: InLine, limit = placesFor(run)): Promise<Run[]> {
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
  const ahead = (await frontOfLine(sql, run)).filter(({ id }) => id < run.id);
  return ahead.length < placesFor(run) ? undefined : ahead[0];
}

export async function hasTurn(sql: Sql, run: Run): Promise<boolean> {
  return !(await runAhead(sql, run));
}
