import { setTimeout as sleep } from 'node:timers/promises';
import { type Finding, PATIENCE_MS, remark, someOf } from '../../cli/doctor/finding.js';
import type { Services } from '../../runtime/services.js';
import { longUnstarted } from './db/friend-imports.js';

export async function examineFriendImports(services: Services): Promise<Finding[]> {
  // What is wrong with Postgres or its tables is said under that name.
  const asked = (async () => services.db.transaction(longUnstarted, { settings: { lock_timeout: '1s' } }))();
  const ids = await Promise.race([asked.catch(() => []), sleep(PATIENCE_MS / 2, [], { ref: false })]);
  if (ids.length === 0) return [];
  const cure = 'Their message was never sent, or was lost. Have the CMS send it again';
  return [remark(`Imports have been "new" for over a day: ${someOf(ids)}`, cure)];
}
