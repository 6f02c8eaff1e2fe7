import type { Gauges, Reading } from '../../workers/gauges.js';
import { lastGoodFile } from './db/gone-in.js';
import { heldJobs } from './db/queue.js';
import { listSavedImports } from './db/saved-imports.js';

const HELD = { name: 'friendmap_held_files', help: 'Files that wait for an answer' };
const AGE = {
  name: 'friendmap_last_good_file_age_seconds',
  help: 'Since the last file that went in and is not undone',
};

export const savedGauges: Gauges = async (sql) => {
  const readings: Reading[] = [];
  for (const { id, accountId, name, savedAt } of await listSavedImports(sql)) {
    const labels = { account: accountId, saved_import: name };
    const since = (await lastGoodFile(sql, id))?.wentInAt ?? savedAt;
    readings.push(
      { ...HELD, labels, value: (await heldJobs(sql, id)).length },
      { ...AGE, labels, value: (Date.now() - since.getTime()) / 1000 },
    );
  }
  return readings;
};
