import { describe, expect, test } from 'vitest';
import { until } from '../../dev/site/processes.js';
import { endedJob, friendsOf, jobRow, userId } from '../support/cms.js';
import { shutGate, timesWritten } from '../support/gates.js';
import {
  expectInStep,
  expectNothingStaged,
  expectUndisturbed,
  heldFriendImport,
  MIDDLE,
  newFriendImport,
  newTrial,
  ONE_LANE,
  trialHeldIn,
  trialSite,
  wakeAndDrain,
  workInEveryStep,
} from '../support/trial.js';
import { workflowOf } from '../support/workflows.js';
import { startAnswering } from './http.js';
import { proxyFor, useSharedServers } from './servers.js';

const servers = useSharedServers();

test('a frozen worker wakes while another is in the same steps', async (context) => {
  const site = await trialSite(context, servers.env, ONE_LANE);
  const zombie = await site.start('worker');
  const work = await workInEveryStep(site);

  zombie.process.kill('SIGSTOP');
  await work.open();
  await work.shut();
  await site.start('worker');
  await work.reached();
  zombie.process.kill('SIGCONT');
  await work.open();
  await work.verify();
  expect(await zombie.stop('SIGTERM')).toBe(0);
  await work.verify();
});

describe.concurrent('workers', () => {
  test('a worker that was cut off from Temporal reads its file late, and spoils nothing', async (context) => {
    const site = await trialSite(context, servers.env);
    const temporal = await proxyFor(context, site, 'TEMPORAL_ADDRESS');
    const s3 = await proxyFor(context, site, 'AWS_ENDPOINT_URL_S3');
    const downloads = s3.trap('hold request', /^if-match:/im, { times: Number.POSITIVE_INFINITY });
    const stray = await site.start('worker', { ...temporal.env, ...s3.env });
    const [ended, friends, cancelled, replaced] = await Promise.all(
      [newTrial, newFriendImport, newTrial, newTrial].map((create) => create(site)),
    );
    for (const { id } of [ended, cancelled, replaced]) await site.client.startImport(id);
    await site.client.startFriendImport(friends.id);
    await downloads.sprung(4);

    temporal.down();
    await cancelled.handle.cancel();
    const gate = await shutGate(site, replaced.account, userId(MIDDLE));
    await site.start('worker');
    await Promise.all([
      gate.reached(),
      expectUndisturbed(site, ended),
      friends.verify(),
      endedJob(site, cancelled.id),
    ]);
    await site.putFile((await jobRow(site, replaced.id)).file_path, 'Another file');

    downloads.release();
    await until('the late attempts to end', () => stray.stderr.match(/was overtaken/g)?.length === 4);
    await gate.open();
    await Promise.all([expectUndisturbed(site, ended), friends.verify(), expectUndisturbed(site, replaced)]);
    await expectNothingStaged(site, cancelled.account);
  });

  test('a worker that falls silent in the middle of a statement holds no job up', async (context) => {
    const site = await trialSite(context, servers.env);
    const postgres = await proxyFor(context, site, 'DATABASE_URL');
    const zombie = await site.start('worker', postgres.env);
    const trials = [await newTrial(site), await newTrial(site)];
    for (const [index, after] of [
      /insert into friendmap\.staging/,
      /from friendmap\.chunk where run_id = \$1 and \(/,
    ].entries()) {
      // Without its Sync message, a statement with parameters is never over, and no idle timeout starts.
      const trap = postgres.trap('drop last bytes', /S\0\0\0.$/s, { after });
      await site.client.startImport(trials[index].id);
      await trap.sprung();
    }
    zombie.process.kill('SIGSTOP');
    await site.start('worker');
    for (const trial of trials) await expectUndisturbed(site, trial);
    await wakeAndDrain(zombie);
    for (const trial of trials) await expectUndisturbed(site, trial);
  });

  test('two workers share a job', async (context) => {
    const site = await trialSite(context, servers.env, { WORKER_SLOTS: '1' });
    const workers = await Promise.all([site.start('worker'), site.start('worker')]);
    // The held chunk takes up one worker's only slot, so the other has to do the rest.
    const trial = await trialHeldIn(site, 'processChunks');
    await until('the other chunks', async () => (await jobRow(site, trial.id)).stats.processed > 250);
    await trial.gate.open();
    await trial.verify();

    const { events } = await workflowOf(site, trial.handle).fetchHistory();
    const pids = events.flatMap(
      (event) => event.activityTaskCompletedEventAttributes?.identity.split('@')[0] ?? [],
    );
    expect(new Set(pids)).toEqual(new Set(workers.map(({ process }) => String(process.pid))));
  });

  test('SIGTERM finishes the chunk in hand, takes no other and exits 0', async (context) => {
    const site = await trialSite(context, servers.env, ONE_LANE);
    const worker = await site.start('worker');
    const trial = await newTrial(site);
    const gate = await shutGate(site, trial.account, userId(MIDDLE));
    await site.client.startImport(trial.id);
    await gate.reached();
    const before = (await timesWritten(site, trial.account))[1] ?? 0;

    const exited = worker.stop('SIGTERM');
    await worker.logged('STOPPING');
    await gate.open();
    expect(await exited).toBe(0);
    expect((await friendsOf(site, trial.account))[MIDDLE - 1].email).toBe(`${MIDDLE}@example.com`);
    expect((await timesWritten(site, trial.account))[1] - before).toBeLessThanOrEqual(20);
    await site.start('worker');
    await expectUndisturbed(site, trial);
  });

  test('SIGTERM cuts the reading of a file short and exits 0, and another worker starts it over', async (context) => {
    const site = await trialSite(context, servers.env);
    const worker = await site.start('worker');
    const trial = await trialHeldIn(site, 'buildLookup');
    expect(await worker.stop('SIGTERM')).toBe(0);
    await expectInStep(site, trial, 'buildLookup');
    await trial.gate.open();
    await site.start('worker');
    await trial.verify();
  });

  test('a killed friend import asks LINE again only about the chunk in hand', async (context) => {
    const line = await startAnswering(context);
    const site = await trialSite(context, servers.env, { LINE_API_URL: line.url });
    const worker = await site.start('worker');
    const trial = await heldFriendImport(site, { token: 'token' });
    await worker.stop('SIGKILL');
    const finished = new Set((await friendsOf(site, trial.account)).map((friend) => friend.user_id));
    const askedBefore = line.asked.splice(0);

    await site.start('worker');
    await trial.gate.reached();
    await trial.gate.open();
    await trial.verify();
    expect(finished.size).toBeGreaterThan(100);
    expect(line.asked.filter((id) => finished.has(id))).toEqual([]);
    expect(askedBefore.length + line.asked.length).toBeLessThanOrEqual(290 + 20);
  });
});
