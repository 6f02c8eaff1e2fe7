import { findJob } from '../../db/cms/jobs.js';
import { replaceInReport } from '../../db/cms/purge.js';
import type { Feature } from '../../runtime/features.js';
import { addUndoCommand, describeUndoOfJob } from './cli.js';
import { undoStateOf, viewUndo } from './operations/undo.js';
import { undoShape } from './schemas.js';
import './kind.js';
import './words/index.js';

export const undo: Feature = {
  records: {
    undo: {
      findRow: findJob,
      purgeRow: (sql, { jobId }, sentence) =>
        replaceInReport(sql, jobId, 'stats', ['undo', 'error', 'message'], sentence),
    },
  },
  jobs: {
    view: { shape: undoShape, read: viewUndo },
    mayFollow: async (sql, job) => ((await undoStateOf(sql, job)).until ? ['undo'] : []),
    describe: describeUndoOfJob,
    label: (job) => ({ none: undefined, partial: 'partly undone', done: 'undone' })[job.undo.state],
  },
  commands: addUndoCommand,
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
  worker: () => import('./steps/index.js'),
};
