import { ApplicationFailure, CancelledFailure } from '@temporalio/common';
import { describe, expect, test, vi } from 'vitest';
import {
  askSignal,
  pauseSignal,
  progressQuery,
  resumeSignal,
  wakeSignal,
} from '../../../vocabulary/signals.js';
import { ImportMappingWorkflow, UpkeepWorkflow } from '../../../workflows/index.js';
import { condition, start } from './runtime.js';

vi.mock('@temporalio/workflow', () => import('./runtime.js'));

const CLAIM = { found: 'run', runId: 7, accountId: 3, hasTurn: true, paused: false };
const RESULT = { status: 'success', counts: { total: 10, processed: 10 } };
const END = ['uploadErrorLog', 'finalizeJob'];
const untilCancelled = () => condition(() => false);

function startJob(steps = {}, input = { importMappingJobId: 1 }) {
  const job = start(ImportMappingWorkflow, input, {
    loadJob: () => CLAIM,
    claimJob: () => CLAIM,
    buildLookup: () => ({ total: 10, processed: 0, lanes: 1 }),
    processChunks: () => ({ total: 10, processed: 10, done: true }),
    recordPause: () => ({ total: 10, processed: 4 }),
    uploadErrorLog: () => {},
    finalizeJob: ({ cancelled }) => ({ ...RESULT, cancelled, notify: false }),
    ...steps,
  });
  const soon = (look) => vi.waitUntil(look, { interval: 1, timeout: 20_000 });
  return {
    ...job,
    reached: (step) => soon(() => job.names().includes(step)),
    inPhase: (phase) => soon(() => job.send(progressQuery).phase === phase),
  };
}

describe('a run', () => {
  test('goes through its steps, the long ones on their own queue, and then starts its webhook', async () => {
    const job = startJob({ finalizeJob: () => ({ ...RESULT, notify: true }) });
    expect(await job.result).toEqual(RESULT);
    expect(job.names()).toEqual(['loadJob', 'buildLookup', 'processChunks', ...END, 'WebhookWorkflow']);
    const long = job.calls.filter(({ taskQueue }) => taskQueue === 'main-long');
    expect(long.map(({ name }) => name)).toEqual(['buildLookup', 'processChunks']);
    expect(job.send(progressQuery)).toEqual({ phase: 'done', total: 10, processed: 10 });
  });

  test('has nothing to do for a job that has ended', async () => {
    const job = startJob({ loadJob: () => ({ found: 'ended', status: 'partial' }) });
    expect(await job.result).toEqual({ status: 'partial' });
    expect(job.names()).toEqual(['loadJob']);
  });

  test('looks for a missing row for ten seconds', async () => {
    const job = startJob({ loadJob: () => ({ found: 'nothing' }) });
    await expect(job.result).rejects.toMatchObject({ type: 'job_not_found' });
    expect(job.names()).toEqual(Array(11).fill('loadJob'));
  });

  test('stops waiting for an earlier job after thirty seconds', async () => {
    const job = startJob({
      loadJob: () => (job.names().includes('claimJob') ? CLAIM : { found: 'earlier_job' }),
    });
    expect(await job.result).toEqual(RESULT);
    expect(job.names().indexOf('claimJob')).toBe(30);
  });

  test('reads nothing before its turn, and looks again when it is woken', async () => {
    const checkTurn = vi.fn().mockReturnValueOnce(false).mockReturnValue(true);
    const job = startJob({ loadJob: () => ({ ...CLAIM, hasTurn: false }), checkTurn });
    await job.reached('checkTurn');
    expect(job.names()).toEqual(['loadJob', 'checkTurn']);
    job.send(wakeSignal);
    expect(await job.result).toEqual(RESULT);
    expect(checkTurn).toHaveBeenCalledTimes(2);
  });

  test('ends only when every lane has come back', async () => {
    let released = false;
    const job = startJob({
      buildLookup: () => ({ total: 10, processed: 0, lanes: 3 }),
      async processChunks({ seconds }) {
        if (seconds === 5) await condition(() => released);
        return { total: 10, processed: 9, done: true };
      },
    });
    await vi.waitUntil(() => job.send(progressQuery).processed === 9, { timeout: 20_000 });
    expect(job.names()).not.toContain('uploadErrorLog');
    released = true;
    expect(await job.result).toEqual(RESULT);
  });

  test.each(['loadJob', 'buildLookup', 'processChunks'])('is finished after a fault in %s', async (step) => {
    const job = startJob({
      [step]: () =>
        Promise.reject(ApplicationFailure.nonRetryable('worker_died', 'worker_died', { runId: 7 })),
      finalizeJob: () => ({ ...RESULT, errorCode: 'worker_died' }),
    });
    await expect(job.result).rejects.toMatchObject({ type: 'worker_died' });
    expect(job.names().slice(-3)).toEqual([step, ...END]);
  });

  test('is never begun after a refusal', async () => {
    const job = startJob({
      loadJob: () => Promise.reject(ApplicationFailure.nonRetryable('No', 'check_outdated')),
    });
    await expect(job.result).rejects.toMatchObject({ type: 'check_outdated' });
    expect(job.names()).toEqual(['loadJob']);
  });

  test.each([
    ['loadJob', ['claimJob', ...END]],
    ['buildLookup', END],
    ['processChunks', END],
  ])('is finished as cancelled after a cancel in %s', async (step, rest) => {
    const job = startJob({ [step]: untilCancelled });
    await job.reached(step);
    job.cancel();
    await expect(job.result).rejects.toThrow(CancelledFailure);
    expect(job.names().slice(-rest.length - 1)).toEqual([step, ...rest]);
    expect(job.calls.at(-1).input).toEqual({ runId: 7, cancelled: true });
  });

  test('stores a pause, and starts the step over after a resume', async () => {
    const buildLookup = vi
      .fn(() => ({ total: 10, processed: 0, lanes: 1 }))
      .mockImplementationOnce(untilCancelled);
    const job = startJob({ buildLookup });
    await job.reached('buildLookup');
    job.send(pauseSignal);
    await job.inPhase('paused');
    job.send(resumeSignal);
    expect(await job.result).toEqual(RESULT);
    const pauses = job.calls.filter(({ name }) => name === 'recordPause');
    expect(pauses.map(({ input }) => input.paused)).toEqual([true, false]);
    expect(buildLookup).toHaveBeenCalledTimes(2);
  });

  test('hands its progress to a new workflow when its history is long', async () => {
    const job = startJob({ processChunks: () => ({ total: 10, processed: 4, done: false }) });
    job.info.continueAsNewSuggested = true;
    const resume = { runId: 7, paused: false, progress: { phase: 'processing', total: 10, processed: 4 } };
    expect(await job.result).toEqual({ continuedWith: { importMappingJobId: 1, resume } });
  });
});

describe('a later question to a dry run', () => {
  const first = { importMappingJobId: 1, options: { dryRun: true }, question: 'first' };
  const later = { importMappingJobId: 1, options: { dryRun: true, sheet: 2 }, question: 'later' };

  test.each(['buildLookup', 'processChunks'])('interrupts %s, and nothing is reported', async (step) => {
    const job = startJob({ [step]: untilCancelled }, first);
    await job.reached(step);
    job.send(askSignal, { ...later, question: 'overtaken' });
    job.send(askSignal, later);
    expect(await job.result).toEqual({ continuedWith: later });
    expect(job.names().at(-1)).toBe(step);
  });

  test('is heard while it is paused', async () => {
    const job = startJob({ loadJob: () => ({ ...CLAIM, paused: true }) }, first);
    await job.inPhase('paused');
    job.send(askSignal, later);
    expect(await job.result).toEqual({ continuedWith: later });
    expect(job.names()).toEqual(['loadJob', 'recordPause']);
  });

  test.each([undefined, 'missing_column'])(
    'is heard in its last step, with the fault %s',
    async (errorCode) => {
      function finalizeJob() {
        job.send(askSignal, later);
        return { ...RESULT, errorCode };
      }
      const job = startJob({ finalizeJob }, first);
      expect(await job.result).toEqual({ continuedWith: later });
    },
  );

  test('is answered if it follows a cancel, and dropped if a cancel follows it', async () => {
    const answered = startJob({ buildLookup: untilCancelled }, first);
    await answered.reached('buildLookup');
    answered.cancel();
    answered.send(askSignal, later);
    expect(await answered.result).toEqual({ continuedWith: later });
    expect(answered.names().slice(-2)).toEqual(END);

    const dropped = startJob({ buildLookup: untilCancelled }, first);
    await dropped.reached('buildLookup');
    dropped.send(askSignal, later);
    dropped.cancel();
    await expect(dropped.result).rejects.toThrow(CancelledFailure);
  });

  test.each([
    ['the signal of its own start', first, first],
    ['one to an import', { importMappingJobId: 1 }, later],
  ])('is not %s', async (_, input, asked) => {
    const job = startJob({}, input);
    job.send(askSignal, asked);
    expect(await job.result).toEqual(RESULT);
  });
});

test('upkeep lets its other tasks finish when one fails', async () => {
  const done = [];
  const slowly = (name) => () => new Promise((resolve) => setTimeout(() => resolve(done.push(name)), 5));
  const upkeep = start(UpkeepWorkflow, undefined, {
    restartOrphans: () => Promise.reject(new Error('Temporal is slow')),
    sendLostWebhooks: slowly('webhooks'),
    storeDelayedLogs: slowly('logs'),
    purgeExpired: slowly('purge'),
    sweepSavedImports: slowly('sweep'),
  });
  await expect(upkeep.result).rejects.toThrow('Temporal is slow');
  expect(done).toEqual(['webhooks', 'logs', 'purge', 'sweep']);
});
