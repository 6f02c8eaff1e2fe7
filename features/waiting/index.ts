import { findJob } from '../../db/cms/jobs.js';
import { readTally } from '../../db/runs/tally.js';
import type { Feature } from '../../runtime/features.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import { addWaitingCommands, describeWait } from './cli.js';
import { findCatchUp } from './db/catch-ups.js';
import { lateCounts, viewWait } from './db/waits.js';
import { editWaitingRows, endWaitsOfJob, purgeWaits } from './operations.js';
import { waitShape } from './schemas.js';
import './kind.js';
import './words/index.js';

const NOTHING_IN_THE_CMS = async (): Promise<void> => {};

export const waiting: Feature = {
  records: {
    catch_up: { findRow: findCatchUp, purgeRow: NOTHING_IN_THE_CMS },
    late: { findRow: findJob, purgeRow: NOTHING_IN_THE_CMS },
  },
  jobs: {
    view: { shape: waitShape, read: async (sql, job) => ({ wait: await viewWait(sql, job.id) }) },
    describe: describeWait,
    async stats(sql, run) {
      if (!run.options.waitForFriends) return {};
      const counted = RUN_KINDS[run.kind].writes ? 0 : (await readTally(sql, run.id)).get('waiting');
      return { late: (await lateCounts(sql, run.id)) ?? { updated: 0, waiting: counted } };
    },
    async beforeImport(deps, run) {
      await (await import('./steps/catch-up.js')).catchUpBefore(deps, run);
    },
    async staged(tx, run, reader) {
      if (run.options.waitForFriends)
        await (await import('./steps/keep-rows.js')).keepWaitingRows(tx, run, reader);
    },
    finishing: endWaitsOfJob,
  },
  personalData: { purgeExpired: purgeWaits, editRows: editWaitingRows },
  commands: addWaitingCommands,
  routes: () => import('./routes.js'),
  openapi: () => import('./openapi.js'),
  worker: () => import('./steps/index.js'),
};
