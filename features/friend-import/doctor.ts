import { type Finding, remark, someOf, unlessPostgresFails } from '../../cli/doctor/finding.js';
import type { Services } from '../../runtime/services.js';
import { longUnstarted } from './db/friend-imports.js';

export async function examineFriendImports(services: Services): Promise<Finding[]> {
  const ids = await unlessPostgresFails(() =>
    services.db.transaction(longUnstarted, { settings: { lock_timeout: '1s' } }),
  );
  if (ids.length === 0) return [];
  const cure = 'Their message was never sent, or was lost. Have the CMS send it again';
  return [remark(`Imports have been "new" for over a day: ${someOf(ids)}`, cure)];
}
