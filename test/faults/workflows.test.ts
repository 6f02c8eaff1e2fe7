import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import {
  createAccount,
  createJob,
  endedJob,
  friendsOf,
  holdFriend,
  jobRow,
  phone,
  tierFile,
  userId,
} from '../support/cms.js';
import { shutGate, timesWritten } from '../support/gates.js';
import {
  COUNTS,
  expectUndisturbed,
  MIDDLE,
  pausedHalfway,
  trialHeldIn,
  trialSite,
} from '../support/trial.js';
import { inPhase, upkeepOf, workflowOf } from '../support/workflows.js';
import { useSharedServers } from './servers.js';

const servers = useSharedServers();

/** The Schedule is paused, so that it is the test that restarts a job. */
async function siteWithoutUpkeep(context, settings = {}) {
  const site = await trialSite(context, servers.env, settings);
  await Promise.all([site.start('worker'), site.start('bridge')]);
  await upkeepOf(site).pause();
  return site;
}

describe.concurrent('messages and workflows', () => {
  test('a message comes five times: before, during and after its job', async (context) => {
    const site = await siteWithoutUpkeep(context);
    const publish = (id) => site.publish({ importMappingJobId: id });
    const trial = await trialHeldIn(site, 'processChunks', (id) => Promise.all([publish(id), publish(id)]));
    await Promise.all([publish(trial.id), publish(trial.id)]);
    const taken = (count) =>
      until(
        `${count} messages`,
        () =>
          site.processes
            .map(({ stderr }) => stderr)
            .join()
            .split('Started a workflow').length > count,
      );
    await taken(4);
    await trial.gate.open();
    await trial.verify();

    const ended = await jobRow(site, trial.id);
    await publish(trial.id);
    await taken(5);
    expect(await trial.handle.wait()).toEqual({ ending: 'finished', status: 'partial' });
    expect(await jobRow(site, trial.id)).toEqual(ended);
    await trial.verify();
  });

  test('a workflow is terminated in each step, and a new message carries its job on', async (context) => {
    const site = await siteWithoutUpkeep(context);
    const steps = ['loadJob', 'buildLookup', 'processChunks', 'uploadErrorLog', 'finalizeJob'];
    const carryOn = async (step) => {
      const trial = await trialHeldIn(site, step);
      await workflowOf(site, trial.handle).terminate();
      await site.publish({ importMappingJobId: trial.id });
      await until('a new workflow', () => trial.handle.runningSince());
      await trial.gate.open();
      await trial.verify();
    };
    await Promise.all(steps.map(carryOn));
  });

  test("the Schedule alone carries a terminated job on, and so frees the account's turn", async (context) => {
    const site = await trialSite(context, servers.env);
    await site.start('worker');
    const dead = await trialHeldIn(site, 'processChunks');
    const next = await createJob(site, dead.account, { file: `Phone,Tier\n${phone(MIDDLE)},Tier ${MIDDLE}` });
    await inPhase(await site.client.startImport(next), 'waiting');

    await workflowOf(site, dead.handle).terminate();
    await until('the Schedule', () => dead.handle.runningSince(), { seconds: 150, everyMs: 500 });
    await dead.gate.open();
    await dead.verify();
    expect(await endedJob(site, next)).toMatchObject({ status: 'success', stats: { unchanged: 1 } });
  });

  test('a terminated job carries on with the options that it began with', async (context) => {
    const site = await siteWithoutUpkeep(context);
    const start = (id) => site.publish({ importMappingJobId: id, options: { duplicates: 'reject' } });
    const trial = await trialHeldIn(site, 'buildLookup', start);
    await workflowOf(site, trial.handle).terminate();
    await site.publish({ importMappingJobId: trial.id, options: { duplicates: 'merge', delimiter: ';' } });
    await trial.gate.reached();
    await trial.gate.open();
    const { stats } = await endedJob(site, trial.id);
    expect(stats).toMatchObject({ processed: COUNTS.total, merged: 0 });
    expect(stats.reasons).toContainEqual({ reason: 'duplicate_key', count: 2 * COUNTS.merged });
  });

  test('a paused job stays paused when its workflow is terminated', async (context) => {
    const site = await siteWithoutUpkeep(context);
    const trial = await pausedHalfway(site);
    const written = await timesWritten(site, trial.account);
    const restarts = [() => site.publish({ importMappingJobId: trial.id }), () => upkeepOf(site).trigger()];
    for (const restart of restarts) {
      await workflowOf(site, trial.handle).terminate();
      await restart();
      await until('a new workflow', () => trial.handle.runningSince());
      await inPhase(trial.handle, 'paused');
      expect(await timesWritten(site, trial.account)).toEqual(written);
    }
    await trial.handle.resume();
    await expectUndisturbed(site, trial);
  });

  test('a job that is cancelled while paused ends, though its workflow is terminated meanwhile', async (context) => {
    const site = await siteWithoutUpkeep(context);
    const trial = await pausedHalfway(site);
    const gate = await shutGate(site, trial.account, 'uploadErrorLog');
    await trial.handle.cancel();
    await gate.reached();
    await workflowOf(site, trial.handle).terminate();
    await gate.open();
    await upkeepOf(site).trigger();
    expect(await endedJob(site, trial.id)).toMatchObject({ status: 'partial', stats: { cancelled: true } });
  });

  test("an account's jobs write in the order they began, through a kill", async (context) => {
    const site = await trialSite(context, servers.env);
    const [worker] = await Promise.all([site.start('worker'), site.start('bridge')]);
    const account = await createAccount(site, { friends: 300 });
    const gate = await shutGate(site, account, userId(MIDDLE));
    const jobs = [];
    // Against the order of their ids.
    for (const tier of ['Third', 'Second', 'First']) {
      jobs.unshift(await createJob(site, account, { file: tierFile(300, () => tier) }));
    }
    for (const id of jobs) await site.publish({ importMappingJobId: id });
    await gate.reached();
    for (const id of jobs.slice(1)) await inPhase(site.client.handle({ kind: 'import', id }), 'waiting');

    await worker.stop('SIGKILL');
    await gate.open();
    await site.start('worker');
    for (const id of jobs) expect((await endedJob(site, id)).stats.updated).toBe(300);
    const writes = await site.sql('select tier from audit where account_id = $1 order by id', [account.id]);
    expect(writes.map(({ tier }) => tier)).toEqual(
      ['First', 'Second', 'Third'].flatMap((tier) => Array(300).fill(tier)),
    );
  });

  test.for([
    ['deletes', 'running'],
    ['ends', 'running'],
    ['deletes', 'paused'],
    ['ends', 'paused'],
  ])(
    "a job that the CMS %s while it is %s writes no more, and frees the account's turn",
    async ([how, state], context) => {
      const site = await siteWithoutUpkeep(context);
      const trial = await pausedHalfway(site);
      const release = await holdFriend(site, trial.account.friendIds[MIDDLE - 1]);
      if (state === 'running') {
        await trial.handle.resume();
        await inPhase(trial.handle, 'processing');
      }
      const next = await createJob(site, trial.account, { file: tierFile(1, () => 'Next') });
      await inPhase(await site.client.startImport(next), 'waiting');

      const statement =
        how === 'deletes'
          ? 'delete from import_mapping_job'
          : `update import_mapping_job set status = 'failed', stats = '{}'`;
      await site.sql(`${statement} where id = $1`, [trial.id]);
      if (state === 'paused') await upkeepOf(site).trigger();
      expect((await endedJob(site, next).finally(release)).status).toBe('success');
      await trial.handle.wait();
      expect((await friendsOf(site, trial.account))[MIDDLE - 1].email).toBeNull();
      const row = await jobRow(site, trial.id);
      expect(row && [row.status, row.stats]).toEqual(how === 'deletes' ? undefined : ['failed', {}]);
    },
  );
});
