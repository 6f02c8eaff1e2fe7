import type { PersonalData } from '../../runtime/features.js';
import { JobError, WrongCall } from '../../vocabulary/faults.js';
import { heldJobOf } from './db/account.js';
import { listSavedImports } from './db/saved-imports.js';
import { isExportName, watchedFolder } from './rules/names.js';

export const personalData: PersonalData = {
  places: [
    {
      table: () => 'friendmap.saved_import',
      id: 'id',
      belongs: 'account_id = $1',
      job: 'from_job',
      json: ['spec'],
    },
    {
      table: () => 'friendmap.saved_file',
      id: 'id',
      belongs: 'saved_id in (select id from friendmap.saved_import where account_id = $1)',
      job: 'job_id',
      json: ['hold', 'figures'],
      names: ['file_name'],
    },
  ],

  async files({ db, storage }, account, signal) {
    const [paths, unlisted]: [string[], string[]] = [[], []];
    for (const saved of await listSavedImports(db, account.id)) {
      const folder = watchedFolder(account.hash, saved.name);
      try {
        for await (const page of storage.list(folder, signal))
          for (const { name } of page) if (isExportName(name)) paths.push(`${folder}/${name}`);
      } catch (error) {
        if (!(error instanceof JobError)) throw error;
        // A shop that has never watched its folder need not have given the right to list it.
        if (saved.lookedAt) unlisted.push(`${folder}/`);
      }
    }
    return { paths, unlisted };
  },

  async refuseIfPending(sql, accountId) {
    const job = await heldJobOf(sql, accountId);
    if (job !== undefined) throw new WrongCall('account_busy.held', { job });
  },
};
