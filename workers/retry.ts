import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '../runtime/log.js';
import { asWrongSetting } from '../runtime/refusals.js';

const PAUSE_MS = 2000;

/** Outlasts an outage, but not a wrong setting. Gives undefined if the process is told to stop first. */
export async function untilItWorks<T>(
  server: string,
  stopping: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T | undefined> {
  while (!stopping.aborted) {
    try {
      return await attempt();
    } catch (err) {
      const wrong = asWrongSetting(err);
      if (wrong) throw wrong;
      log.warn({ err }, `Waiting for ${server}`);
      await sleep(PAUSE_MS, undefined, { signal: stopping }).catch(() => {});
    }
  }
  return undefined;
}
