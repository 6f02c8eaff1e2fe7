import type { Feature } from '../../runtime/features.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { addSavedCommands } from './cli/commands.js';
import { describeSavedJob } from './cli/describe.js';
import { examineWatchedFolders } from './cli/doctor.js';
import { addSavedToImport } from './cli/import.js';
import { addWaysOnToStart } from './cli/start.js';
import { fileOfJob } from './db/files.js';
import { savedGauges } from './metrics.js';
import { mayResemble } from './operations/added-before.js';
import { dropSavedFile, refuseOtherOptions, refuseUnpassed, releaseFile } from './operations/release.js';
import { viewSavedJob } from './operations/views.js';
import { savedJobSchema } from './schemas.js';
import './words/index.js';
import { personalData } from './personal-data.js';

export const savedImports: Feature = {
  jobs: {
    view: {
      shape: { saved: savedJobSchema.nullable().describe('Null unless it is a file of a saved import') },
      read: async (sql, job) => ({ saved: await viewSavedJob(sql, job) }),
    },
    describe: describeSavedJob,
    label: ({ saved }) => (saved?.outcome === 'held' ? 'held' : undefined),
    async admit(sql, job, { options, check }) {
      if (!options?.dryRun) await refuseUnpassed(sql, job, check);
      await refuseOtherOptions(sql, job, options);
    },
    async admitChange(sql, job) {
      const file = await fileOfJob(sql, job.id);
      if (file) throw new WrongCall('options_differ.saved', { name: file.savedName });
    },
    mayResemble,
    start: releaseFile,
    cancel: dropSavedFile,
  },
  personalData,
  gauges: savedGauges,
  commands(program) {
    addSavedCommands(program);
    addSavedToImport(program);
    addWaysOnToStart(program);
  },
  doctor: {
    name: 'Watched folders',
    settings: 'S3_BUCKET and AWS_*, or STORAGE_DIR',
    examine: examineWatchedFolders,
  },
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
  worker: () => import('./steps/index.js'),
};
