import { describe, expect, test } from 'vitest';
import { wakeSignal } from '../../vocabulary/signals.js';
import { createJob, endedJob, errorLog, jobRow, phone } from '../support/cms.js';
import { timesWritten } from '../support/gates.js';
import { COUNTS, expectUndisturbed, MIDDLE, stuckHalfway, trialSite } from '../support/trial.js';
import { continuedAsNew, inPhase, workflowOf } from '../support/workflows.js';
import { SHORT_HISTORIES, useServers } from './servers.js';

const servers = useServers(SHORT_HISTORIES);

async function stuckJob(context) {
  const site = await trialSite(context, servers.env);
  const worker = await site.start('worker');
  return { site, worker, trial: await stuckHalfway(site) };
}

/** Leaves the job's workflow just continued as new, with no worker to take the new one up. */
async function stopBetweenWorkflows(site, worker, trial) {
  for (;;) {
    await continuedAsNew(site, trial.handle);
    worker.process.kill('SIGSTOP');
    const { events } = await workflowOf(site, trial.handle).fetchHistory();
    const loaded = events.some((event) => event.workflowPropertiesModifiedEventAttributes);
    if (!loaded) return worker.stop('SIGKILL');
    worker.process.kill('SIGCONT');
  }
}

describe.concurrent('a workflow continues as new', () => {
  test('while processing, and its progress does not fall back', async (context) => {
    const { site, trial } = await stuckJob(context);
    await continuedAsNew(site, trial.handle);
    const before = await trial.handle.progress();
    await continuedAsNew(site, trial.handle);
    const after = await trial.handle.progress();
    await trial.release();
    await expectUndisturbed(site, trial);
    expect([before.total, after.total]).toEqual([COUNTS.total, COUNTS.total]);
    expect(before.processed).toBeGreaterThan(0);
    expect(after.processed).toBeGreaterThanOrEqual(before.processed);
  });

  test('while waiting, and keeps its place in line', async (context) => {
    const { site, trial } = await stuckJob(context);
    const file = `Phone,Tier\n${phone(MIDDLE)},Tier ${MIDDLE}`;
    const id = await createJob(site, trial.account, { file });
    const next = await site.client.startImport(id);
    await inPhase(next, 'waiting');
    await continuedAsNew(site, next, () => workflowOf(site, next).signal(wakeSignal));
    await inPhase(next, 'waiting');
    await trial.release();
    await expectUndisturbed(site, trial);
    expect(await endedJob(site, id)).toMatchObject({ status: 'success', stats: { unchanged: 1 } });
  });

  test('and hears a pause that comes before it has loaded', async (context) => {
    const { site, worker, trial } = await stuckJob(context);
    await stopBetweenWorkflows(site, worker, trial);
    await trial.handle.pause();
    await trial.release();
    const written = await timesWritten(site, trial.account);
    await site.start('worker');
    await inPhase(trial.handle, 'paused');
    expect(await timesWritten(site, trial.account)).toEqual(written);
    await trial.handle.resume();
    await expectUndisturbed(site, trial);
  });

  test('and hears a cancel that comes before it has loaded', async (context) => {
    const { site, worker, trial } = await stuckJob(context);
    await stopBetweenWorkflows(site, worker, trial);
    await trial.handle.cancel();
    await trial.release();
    await site.start('worker');
    expect(await trial.handle.wait()).toEqual({ ending: 'cancelled' });
    const { status, stats } = await jobRow(site, trial.id);
    expect([status, stats.cancelled]).toEqual(['partial', true]);
    expect(stats.processed).toBeLessThan(COUNTS.total);
    expect(await timesWritten(site, trial.account)).toEqual({ 1: stats.updated });
    expect(await errorLog(site, stats.error_log_path)).toHaveLength(stats.noMatch + stats.errors);
  });

  test('between pauses and resumes, and loses none of them', async (context) => {
    const { site, trial } = await stuckJob(context);
    const workflows = new Set();
    while (workflows.size < 3) {
      await trial.handle.pause();
      await inPhase(trial.handle, 'paused');
      workflows.add((await workflowOf(site, trial.handle).describe()).runId);
      await trial.handle.resume();
      await inPhase(trial.handle, 'processing');
    }
    await trial.release();
    await expectUndisturbed(site, trial);
  });
});
