// Whole jobs by the worker's own steps, in this process: on real Postgres and a folder, with no workflow between them.

import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { MockActivityEnvironment } from '@temporalio/testing';
import { DefaultLogger } from '@temporalio/worker';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll } from 'vitest';
import { coreSteps, createActivities } from '../../activities/index.js';
import { Slots } from '../../activities/run/slots.js';
import { scratchDir } from '../../dev/servers/folders.js';
import { Services } from '../../runtime/services.js';
import { readSettings } from '../../runtime/settings.js';
import '../../features/index.js';
import { askToForget, requireForgetting } from '../../features/people/operations/forget.js';
import { steps as peopleSteps } from '../../features/people/steps/index.js';
import { steps as undoSteps } from '../../features/undo/steps/index.js';
import { askToCatchUp, awaitCatchUp } from '../../features/waiting/operations.js';
import { steps as waitingSteps } from '../../features/waiting/steps/index.js';
import { log } from '../../runtime/log.js';
import { createAccount, createJob, friendsOf, jobRow, userId, useSite } from './cms.js';

export const [ANN, BEE, STRANGER] = ['0812345678', '0898765432', '0801020304'];
export const csv = (...lines) => `${lines.join('\n')}\n`;

const TYPES = {
  tier: 'string',
  city: 'string',
  total: 'number',
  orders: 'number',
  joined: 'date',
  tags: 'list',
  vip: 'boolean',
};
const STEPS = {
  import: ['loadJob', 'buildLookup', 'processChunks', 'uploadErrorLog', 'finalizeJob'],
  undo: ['loadUndo', 'listChanges', 'undoChunks', undefined, 'finalizeUndo'],
  catchUp: ['loadCatchUp', 'applyLateRows', undefined, undefined, 'finalizeCatchUp'],
  forgetting: ['loadForgetting', 'erasePerson', 'listWhatIsLeft', undefined, 'finalizeForgetting'],
};

/** Gives `openShop(friends, types)`. `friends` has each one's attributes, and any `email`, under their phone. */
export function useShops(settings = {}) {
  const site = useSite([]);
  const folder = scratchDir('shop');
  let services: Services;
  let activities: ReturnType<typeof createActivities>;
  beforeAll(() => {
    log.level = 'error';
    services = new Services(
      readSettings({
        ...site.env,
        S3_BUCKET: undefined,
        STORAGE_DIR: folder,
        MESSAGE_LANGUAGE: 'en',
        ...settings,
      }),
    );
    const { db, storage } = services;
    const deps = { db, storage, client: site.client, settings: services.settings, slots: new Slots(64) };
    activities = createActivities({ ...deps, stopping: new AbortController().signal }, [
      coreSteps,
      undoSteps,
      peopleSteps,
      waitingSteps,
    ]);
  });
  afterAll(async () => {
    await services?.close();
    await rm(folder, { recursive: true });
  });

  /** The steps are taken here, so no workflow is started for them. */
  const withoutWorkflows = () => ({
    db: services.db,
    settings: services.settings,
    client: { restart: async () => {} },
  });

  const logger = new DefaultLogger('ERROR');
  const step = (name, input) =>
    new MockActivityEnvironment(undefined, { logger }).run(activities[name], input);

  /** With `stopAfter`, the run is cancelled once it has committed that many chunks. */
  async function run(
    [load, prepare, process, report, finalize],
    input,
    stopAfter = Number.POSITIVE_INFINITY,
  ) {
    let [runId, done] = [undefined, !process];
    try {
      ({ runId } = await step(load, input));
      if (!runId) return;
      await step(prepare, { runId });
      // With no time, a lane commits one chunk.
      const seconds = Number.isFinite(stopAfter) ? 0 : 60;
      for (let chunks = 0; !done && chunks < stopAfter; chunks++)
        ({ done } = await step(process, { runId, seconds }));
    } catch (error) {
      runId = error.details?.[0]?.runId;
      if (!runId) throw error;
    }
    if (report) await step(report, { runId, cancelled: !done });
    await step(finalize, { runId, cancelled: !done });
  }

  return async function openShop(friends = {}, types = TYPES) {
    const rows = Object.entries({ [ANN]: {}, [BEE]: {}, ...friends }).map(
      ([phone, { email, mobile_no = phone, ...custom }]) => ({
        mobile_no,
        email,
        custom_attribute: custom,
      }),
    );
    const phones = Object.keys({ [ANN]: {}, [BEE]: {}, ...friends });
    const account = await createAccount(site, { friends: rows, attributes: types });
    const withFolder = {
      sql: site.sql,
      putFile: (path, body) => services.storage.write(path, Readable.from([Buffer.from(body)])),
    };

    async function resultOf(id, isCheck) {
      const job = await jobRow(site, id);
      const stats = isCheck ? job.validation : job.stats;
      const text = stats.error_log_path ? await readFile(join(folder, stats.error_log_path), 'utf8') : '';
      const lines = parse(text, { bom: true, columns: true });
      const reasons = Object.fromEntries(lines.map((line) => [line.import_row, line.import_reason]));
      const [{ error }] = await site.sql(
        'select error from friendmap.run where job_id = $1 order by id desc',
        [id],
      );
      return {
        id,
        status: job.status,
        stats,
        error: stats.error?.code,
        fault: error?.fault,
        log: text,
        lines,
        reasons,
      };
    }

    return {
      site,
      services,
      folder,
      account,
      /** `map` is as in cases.yaml, but a bare name is an attribute's. */
      async import(file, map, { key, stopAfter, ...options } = {}) {
        const mappings = Array.isArray(map)
          ? map
          : Object.entries(map).map(([csvColumn, given]) => {
              const { target, ...rest } = typeof given === 'string' ? { target: given } : given;
              return { csvColumn, target: target === 'email' ? target : `custom.${target}`, ...rest };
            });
        const id = await createJob(withFolder, account, { file, key, map: mappings });
        await run(STEPS.import, { importMappingJobId: id, options }, stopAfter);
        return resultOf(id, options.dryRun);
      },
      check(file, map, options = {}) {
        return this.import(file, map, { ...options, dryRun: true });
      },
      async undo({ id }, { stopAfter } = {}) {
        await run(STEPS.undo, { importMappingJobId: id, force: true }, stopAfter);
        return (await jobRow(site, id)).stats.undo;
      },
      /** Adds a friend, as a registration would, and gives their id. */
      async join(phone, { email = null, mobile_no = phone, ...custom } = {}) {
        const [{ id }] = await site.sql(
          `insert into line_user (line_oa_id, organization_id, user_id, mobile_no, email, custom_attribute)
           values ($1, 7, $2, $3, $4, $5) returning id`,
          [account.id, userId(phones.push(phone)), mobile_no, email, custom],
        );
        account.friendIds.push(id);
        return `${id}`;
      },
      /** Gives the number of rows that went in. */
      async catchUp(friend = undefined) {
        const asked = await askToCatchUp(withoutWorkflows(), account.id, { friend });
        if (asked) await run(STEPS.catchUp, { catchUpId: asked.jobId });
        return (await awaitCatchUp(services.db, asked, 0)).updated;
      },
      async late({ id }) {
        return (await jobRow(site, id)).stats.late;
      },
      async forget(who) {
        const forgettingId = await askToForget(withoutWorkflows(), account.id, who);
        await run(STEPS.forgetting, { forgettingId });
        return requireForgetting(services.db, account.id, forgettingId);
      },
      /** In the form that `openShop` takes. */
      async friends() {
        const stored = await friendsOf(site, account);
        return Object.fromEntries(
          stored.map(({ email, custom_attribute }, at) => [
            phones[at],
            { ...(email && { email }), ...custom_attribute },
          ]),
        );
      },
      async friend(phone) {
        return (await this.friends())[phone];
      },
      /** As the CMS would. */
      edit(phone, attributes) {
        const text = 'update line_user set custom_attribute = custom_attribute || $2 where id = $1';
        return site.sql(text, [account.friendIds[phones.indexOf(phone)], attributes]);
      },
    };
  };
}
