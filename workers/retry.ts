import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '../runtime/log.js';
import { WrongCall } from '../vocabulary/faults.js';

const PAUSE_MS = 2000;

/** Outlasts an outage. Gives undefined if the process is told to stop first. */
export async function untilItWorks<T>(
  server: string,
  stopping: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T | undefined> {
  while (!stopping.aborted) {
    try {
      return await attempt();
    } catch (err) {
      if (err instanceof WrongCall) throw err;
      log.warn({ err }, `Waiting for ${server}`);
      await sleep(PAUSE_MS, undefined, { signal: stopping }).catch(() => {});
    }
  }
  return undefined;
}
