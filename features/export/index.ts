import type { Feature } from '../../runtime/features.js';
import { addExportCommands, describeMatched } from './cli.js';
import { countMatched } from './db/matched.js';
import { matchedShape } from './schemas.js';
import './words/index.js';

export const exporting: Feature = {
  jobs: {
    view: {
      shape: matchedShape,
      read: async (sql, job) => ({ matchedFriends: await countMatched(sql, job) }),
    },
    describe: describeMatched,
  },
  commands: addExportCommands,
  openapi: () => import('./openapi.js'),
  routes: () => import('./routes.js'),
};
