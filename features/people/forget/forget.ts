// Removes one person from all that friendmap keeps. It runs in the caller's process, as a key must not reach Temporal.

import type { Sql, Transaction } from '../../../db/database.js';
import { lockLogs } from '../../../db/runs/log-lock.js';
import { lockLine } from '../../../db/runs/turns.js';
import { isContention } from '../../../db/sqlstate.js';
import { requireAccount } from '../../../operations/jobs.js';
import { localeOf } from '../../../operations/plan.js';
import { partsOf } from '../../../runtime/features.js';
import { Services } from '../../../runtime/services.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { RUN_KINDS } from '../../../vocabulary/run-kinds.js';
import { unfinishedRunOf } from '../db/account-runs.js';
import {
  beginForgetting,
  findForgetting,
  finishForgettings,
  markRunning,
  savePerson,
  unfinishedForgettings,
} from '../db/forgettings.js';
import { resolveWho } from '../operations/find.js';
import { KeyReader } from '../rules/keys.js';
import { Person } from '../rules/person.js';
import { GONE } from '../rules/scrub.js';
import type { Forgetting, Who } from '../schemas.js';
import { erase } from './erase.js';
import { findLeft } from './left.js';
import { readScope, type Stores } from './scope.js';
import { search } from './search.js';

const SIGN_OF_LIFE_MS = 2000;
/** A process that freezes gives its account back after a minute. */
const WHILE_LOCKED = {
  lock_timeout: '5s',
  statement_timeout: '0',
  idle_in_transaction_session_timeout: '1min',
};

interface Request {
  by?: string;
  signal?: AbortSignal;
  /** From here on it is on record, and is refused no more. */
  onBegun?(id: number): void;
}

export async function forget(
  stores: Stores,
  accountId: number,
  who: Who,
  request: Request = {},
): Promise<Forgetting> {
  const { db, settings } = stores;
  const account = await requireAccount(db, accountId);
  await refuseIfBusy(db, accountId);
  const { friend, keys } = await resolveWho(stores, accountId, who);
  const person = new Person(new KeyReader(localeOf(settings)));
  person.add({ ids: friend === undefined ? [] : [friend] });
  person.learn(keys, 'asked');

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, request.signal ?? []].flat());
  const { id, left } = await whileLocked(stores, stop, async (whole) => {
    await lockLogs(whole, accountId).catch((error) => {
      throw isContention(error) ? new WrongCall('account_busy.forgetting') : error;
    });
    const { ids, id, scope, found, sharedRows } = await whileLocked(stores, stop, async (line) => {
      // Every run begins under this lock.
      await lockLine(line, accountId);
      await refuseIfBusy(db, accountId);
      const earlier = (await unfinishedForgettings(db, accountId)).filter(({ known }) =>
        person.isSameAs(known),
      );
      for (const { known } of earlier) person.add(known);
      const id = earlier[0]?.id ?? (await beginForgetting(db, accountId, request.by));
      await markRunning(whole, id);
      await savePerson(db, id, person.known);
      request.onBegun?.(id);

      const scope = await readScope(stores, account, person, signal);
      const found = await search(scope);
      await savePerson(db, id, person.known);
      return {
        ids: earlier.map((other) => other.id),
        id,
        scope,
        found,
        sharedRows: await erase(scope, id, found),
      };
    });

    // The CMS's older files are only searched, so the account's jobs need not wait for that.
    const left = await findLeft(scope, found, sharedRows);
    const files = left.files.map((file) =>
      person.finder.find(file.path).length > 0 ? { ...file, path: GONE } : file,
    );
    await finishForgettings(whole, [id, ...ids], { ...left, files });
    return { id, left };
  });
  return { ...(await requireForgetting(db, accountId, id)), left };
}

export async function requireForgetting(sql: Sql, accountId: number, id: number): Promise<Forgetting> {
  const found = await findForgetting(sql, accountId, id);
  if (!found) throw new WrongCall('not_found');
  return found;
}

async function refuseIfBusy(sql: Sql, accountId: number): Promise<void> {
  const run = await unfinishedRunOf(sql, accountId);
  if (run) {
    const code = `account_busy.${RUN_KINDS[run.kind].holdsUpAs ?? 'run'}` as 'account_busy.run';
    throw new WrongCall(code, { job: run.jobId });
  }
  for (const { refuseIfPending } of partsOf('personalData')) await refuseIfPending?.(sql, accountId);
}

/** A transaction that holds locks, on a connection of its own: the work needs the pool, which may have only one. */
async function whileLocked<T>(
  { settings }: Stores,
  stop: AbortController,
  work: (tx: Transaction) => Promise<T>,
): Promise<T> {
  const own = new Services(settings);
  function keptAlive(tx: Transaction): Promise<T> {
    const timer = setInterval(() => tx.run('select').catch((error) => stop.abort(error)), SIGN_OF_LIFE_MS);
    return work(tx).finally(() => clearInterval(timer));
  }
  return own.db.transaction(keptAlive, { settings: WHILE_LOCKED }).finally(() => own.close());
}
