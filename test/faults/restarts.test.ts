import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { jobRow } from '../support/cms.js';
import {
  expectUndisturbed,
  newTrial,
  ONE_LANE,
  trialHeldIn,
  trialSite,
  workInEveryStep,
} from '../support/trial.js';
import { inPhase } from '../support/workflows.js';
import { useServers } from './servers.js';

const servers = useServers();

const publishing = (site) => (id) => site.publish({ importMappingJobId: id });
const timesLogged = ({ stderr }, text) => stderr.split(text).length - 1;

async function waiting(site, queue) {
  return (await site.rabbit((channel) => channel.checkQueue(queue))).messageCount;
}

test('Temporal is killed, and work in every step commits without being able to say so', async (context) => {
  const site = await trialSite(context, servers.env, ONE_LANE);
  await site.start('worker');
  const work = await workInEveryStep(site);
  await servers.temporal.halt();
  await work.open();
  // Past the heartbeat timeout, so that every step is run again.
  await sleep(11_000);
  await servers.temporal.resume();
  await work.verify();
});

test('S3 restarts while one job needs its file pinned, one read and one its log stored', async (context) => {
  const site = await trialSite(context, servers.env);
  const worker = await site.start('worker');
  const loading = await trialHeldIn(site, 'loadJob');
  const writing = await trialHeldIn(site, 'processChunks');
  const reading = await trialHeldIn(site, 'buildLookup');
  await reading.handle.pause();
  await inPhase(reading.handle, 'paused');

  await servers.s3.halt();
  for (const { gate } of [loading, writing, reading]) await gate.open();
  await reading.handle.resume();
  for (const step of ['loadJob', 'buildLookup', 'uploadErrorLog']) await worker.logged(`"step":"${step}"`);
  await servers.s3.resume();
  for (const trial of [loading, writing, reading]) await trial.verify();
});

test('RabbitMQ restarts under a job, and with a message in its queue', async (context) => {
  const site = await trialSite(context, servers.env);
  const [bridge] = await Promise.all([site.start('bridge'), site.start('worker')]);
  const running = await trialHeldIn(site, 'processChunks', publishing(site));
  const queued = await newTrial(site);
  bridge.process.kill('SIGSTOP');
  await publishing(site)(running.id);
  await publishing(site)(queued.id);

  await servers.rabbit.halt();
  bridge.process.kill('SIGCONT');
  await running.gate.open();
  await running.verify();
  expect((await jobRow(site, queued.id)).status).toBe('pending');
  await servers.rabbit.resume();
  await expectUndisturbed(site, queued);
  await running.verify();
  expect(await waiting(site, `${site.env.MAPPING_QUEUE}.dlq`)).toBe(0);
});

test('a message on a quorum queue outlasts an outage of Temporal, and is delivered just twice', async (context) => {
  const site = await trialSite(context, servers.env);
  const queue = site.env.MAPPING_QUEUE;
  // A third delivery would drop the message.
  const quorum = { 'x-queue-type': 'quorum', 'x-delivery-limit': 1 };
  await site.rabbit((channel) => channel.assertQueue(queue, { durable: true, arguments: quorum }));
  const [bridge] = await Promise.all([site.start('bridge'), site.start('worker')]);
  const trials = [await newTrial(site), await newTrial(site)];

  await servers.temporal.halt();
  for (const { id } of trials) {
    const body = Buffer.from(JSON.stringify({ importMappingJobId: id }));
    await site.rabbit(async (channel) => channel.sendToQueue(queue, body, { persistent: true }));
  }
  await until('two more tries', () => timesLogged(bridge, 'Waiting for Temporal') >= 2);
  expect(await waiting(site, queue)).toBe(2);
  await servers.temporal.resume();

  for (const trial of trials) await expectUndisturbed(site, trial);
  expect(timesLogged(bridge, 'Temporal did not take')).toBe(1);
  expect([await waiting(site, queue), await waiting(site, `${queue}.dlq`)]).toEqual([0, 0]);
});

test('a worker and a bridge wait for servers that are down at their start, and can be stopped meanwhile', async (context) => {
  const site = await trialSite(context, servers.env);
  const trial = await newTrial(site);
  await publishing(site)(trial.id);
  const { postgres, temporal, rabbit, s3 } = servers;
  await Promise.all([postgres, temporal, rabbit, s3].map((server) => server.halt()));

  const [worker, bridge, spareWorker, spareBridge] = ['worker', 'bridge', 'worker', 'bridge'].map((command) =>
    site.spawn([command]),
  );
  await worker.logged('Waiting for Postgres');
  await bridge.logged('Waiting for RabbitMQ');
  await spareBridge.logged('Waiting for RabbitMQ');
  expect(await spareBridge.stop('SIGTERM')).toBe(0);
  await Promise.all([postgres.resume(), rabbit.resume()]);
  await Promise.all([worker, spareWorker, bridge].map((each) => each.logged('Waiting for Temporal')));
  expect(await spareWorker.stop('SIGTERM')).toBe(0);
  await Promise.all([temporal.resume(), s3.resume()]);
  await expectUndisturbed(site, trial);
});
