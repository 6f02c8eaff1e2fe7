import { tell } from '../../cli/language.js';
import type { Feature } from '../../runtime/features.js';
import { message } from '../../words/index.js';
import { addPeopleCommands } from './cli/commands.js';
import { dropExpiredPeople, findForgettingRow } from './db/forgettings.js';
import { isUploadForgotten } from './db/marks.js';
import { expireRun, expireUpload } from './operations/expire.js';
import { refuseForgottenUpload } from './operations/forget.js';
import { uploadShape } from './schemas.js';
import './kind.js';
import './words/index.js';

export const people: Feature = {
  records: { forgetting: { findRow: findForgettingRow, purgeRow: async () => {} } },
  jobs: {
    view: {
      shape: uploadShape,
      read: async (sql, job) => ({ uploadForgotten: await isUploadForgotten(sql, job) }),
    },
    describe: ({ uploadForgotten, status, id }): Record<string, string[]> =>
      uploadForgotten && status === 'pending'
        ? { upload: [tell(message('upload_forgotten', { job: id }))] }
        : {},
    admit: async (sql, job, { options }) => (options?.dryRun ? refuseForgottenUpload(sql, job) : undefined),
    admitChange: refuseForgottenUpload,
    start: ({ db }, job) => refuseForgottenUpload(db, job).then(() => false),
  },
  personalData: { purgeExpired: dropExpiredPeople, runExpired: expireRun, dropCopiesOf: expireUpload },
  commands: addPeopleCommands,
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
  worker: () => import('./steps/index.js'),
};
