import { fileURLToPath } from 'node:url';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { endedJob } from '../support/cms.js';
import { sweep } from '../support/saved.js';
import { expectUndisturbed, pausedHalfway, trialSite } from '../support/trial.js';
import { upkeepOf, workflowOf } from '../support/workflows.js';
import { useSharedServers } from './servers.js';

const servers = useSharedServers();
Runtime.install({ logger: new DefaultLogger('ERROR') });

/** Leaves the trial's run with a workflow that today's worker cannot replay. */
async function giveOtherHistory(site, trial) {
  await workflowOf(site, trial.handle).terminate();
  await site.client.startImport(trial.id);
  const connection = await NativeConnection.connect({ address: site.env.TEMPORAL_ADDRESS });
  const worker = await Worker.create({
    connection,
    namespace: site.name,
    taskQueue: site.client.taskQueue,
    workflowsPath: fileURLToPath(new URL('other-release.js', import.meta.url)),
    maxCachedWorkflows: 0,
  });
  const hasTimer = async () =>
    (await workflowOf(site, trial.handle).fetchHistory()).events.some(
      (event) => event.timerStartedEventAttributes,
    );
  await worker.runUntil(until('the other release to take a step', hasTimer, { everyMs: 300 }));
  await connection.close();
}

test('a workflow that no longer replays is replaced, and what it was asked meanwhile is done', async (context) => {
  const site = await trialSite(context, servers.env);
  const worker = await site.start('worker');
  await upkeepOf(site).pause();
  const [resumed, cancelled] = await Promise.all([pausedHalfway(site), pausedHalfway(site)]);
  await worker.stop();
  for (const trial of [resumed, cancelled]) await giveOtherHistory(site, trial);
  await Promise.all([resumed.handle.resume(), cancelled.handle.cancel()]);

  await site.start('worker');
  for (const { handle } of [resumed, cancelled])
    expect(await handle.wait()).toEqual({ ending: 'terminated' });
  expect(await sweep(site)).toMatchObject({ restarted: 2 });
  await expectUndisturbed(site, resumed);
  expect(await endedJob(site, cancelled.id)).toMatchObject({ status: 'partial', stats: { cancelled: true } });
});
