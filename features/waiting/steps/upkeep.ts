import type { Dependencies } from '../../../activities/run/dependencies.js';
import { log } from '../../../runtime/log.js';
import { isCatchingUp } from '../db/catch-ups.js';
import { accountsWithWaits } from '../db/waits.js';
import { askToCatchUp } from '../operations.js';
import { announce } from './webhook.js';

/** So that the next upkeep is not skipped. It begins with the accounts that this one did not reach. */
const TIME_TO_LOOK_MS = 60_000;

/** Gives the number of catch-ups that it has asked for. An account with nothing waiting is not looked at. */
export async function lookAtWaitingAccounts(deps: Dependencies): Promise<number> {
  const { db } = deps;
  const until = Date.now() + TIME_TO_LOOK_MS;
  let asked = 0;
  for (const accountId of await accountsWithWaits(db)) {
    if (Date.now() > until) break;
    try {
      if (!(await isCatchingUp(db, accountId)) && (await askToCatchUp(deps, accountId))) asked++;
    } catch (err) {
      log.warn({ err, account: accountId }, 'Could not look for the friends of waiting rows');
    }
  }
  await announce(deps);
  return asked;
}
