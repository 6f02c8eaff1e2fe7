// A kill, a zombie and a restart, each with a job in every step.
import { rm } from 'node:fs/promises';
import { describe, expect, inject, test } from 'vitest';
import { scratchDir, startPostgres } from '../../dev/servers/index.js';
import { ONE_LANE, trialSite, wakeAndDrain, workInEveryStep } from '../support/trial.js';

describe('work in every step ends as if undisturbed', { timeout: 240_000 }, () => {
  test('when its worker is killed, and moves again within 30 s', async (context) => {
    const site = await trialSite(context, inject('servers'), ONE_LANE);
    const worker = await site.start('worker');
    const work = await workInEveryStep(site);
    await site.start('worker');

    await worker.stop('SIGKILL');
    const killedAt = Date.now();
    await work.reached();
    const seconds = (Date.now() - killedAt) / 1000;
    await context.annotate(`Every step moved again within ${seconds} s`);
    await work.open();
    await work.verify();
    expect(seconds).toBeLessThan(30);
  });

  test('when a frozen worker wakes after another has ended the work', async (context) => {
    const site = await trialSite(context, inject('servers'), ONE_LANE);
    const zombie = await site.start('worker');
    const work = await workInEveryStep(site);

    zombie.process.kill('SIGSTOP');
    await work.open();
    await site.start('worker');
    await work.verify();
    await wakeAndDrain(zombie);
    await work.verify();
  });

  test('when Postgres restarts', async (context) => {
    const dir = scratchDir('restart');
    const postgres = await startPostgres(dir);
    context.onTestFinished(() => postgres.stop().then(() => rm(dir, { recursive: true })));
    const site = await trialSite(context, { ...inject('servers'), ...postgres.env }, ONE_LANE);
    const worker = await site.start('worker');
    const work = await workInEveryStep(site);

    await postgres.halt();
    await worker.logged('ECONNREFUSED');
    await postgres.resume();
    await work.verify();
  });
});
