import type { Feature } from '../../runtime/features.js';
import { addFriendCommands } from './cli.js';
import { importsNaming } from './db/friend-details.js';
import { archivesOf, dropFileName, findFriendImport, replaceNote } from './db/friend-imports.js';
import { FRIEND_IMPORT_NEEDS } from './db/requirements.js';
import { examineFriendImports } from './doctor.js';
import { failureNote } from './rules/details.js';
import { friendImportMessage } from './schemas.js';
import './kind.js';
import './words/index.js';
import { parseInput } from '../../vocabulary/input.js';

export const friendImport: Feature = {
  records: {
    friend_import: {
      findRow: findFriendImport,
      async purgeRow(sql, run) {
        const note = run.error && failureNote(run, run.options.language);
        if (note) await replaceNote(sql, run.jobId, note);
      },
      archives: archivesOf,
      rowsNaming: importsNaming,
    },
  },
  personalData: { dropCopiesOf: dropFileName },
  cmsNeeds: ({ FRIEND_IMPORT_QUEUE }) => (FRIEND_IMPORT_QUEUE === '' ? [] : FRIEND_IMPORT_NEEDS),
  queue: {
    setting: 'FRIEND_IMPORT_QUEUE',
    startFor(client, message) {
      const input = parseInput(friendImportMessage, message, 'message');
      return () => client.start({ kind: 'friend_import', id: input.lineUserImportId }, input);
    },
  },
  commands: addFriendCommands,
  doctor: { name: 'Friend imports', settings: 'DATABASE_URL', examine: examineFriendImports },
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
  worker: () => import('./steps/index.js'),
};
