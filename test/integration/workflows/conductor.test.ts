// The turns of a workflow that real steps cannot be made to take at will.
import { ApplicationFailure } from '@temporalio/common';
import { describe, expect, test, vi } from 'vitest';
import { until } from '../../../dev/site/processes.js';
import { held, useWorkflows } from './stubs.js';

const CLAIM = { found: 'run', runId: 7, accountId: 3, hasTurn: true, paused: false };
const RESULT = { status: 'success', counts: { total: 10, processed: 10 } };
const END = ['uploadErrorLog', 'finalizeJob'];
const STEPS = {
  loadJob: () => CLAIM,
  claimJob: () => CLAIM,
  checkTurn: () => true,
  buildLookup: () => ({ total: 10, processed: 0, lanes: 1 }),
  processChunks: () => ({ total: 10, processed: 10, done: true }),
  recordPause: () => ({ total: 10, processed: 4 }),
  uploadErrorLog: () => {},
  finalizeJob: ({ cancelled }) => ({ ...RESULT, cancelled, notify: false }),
};
const CANCELLED = { cause: { name: 'CancelledFailure' } };

const start = useWorkflows([...Object.keys(STEPS), 'postWebhook']);
const untilCancelled = () => held();

function newGate() {
  const gate = {};
  gate.opened = new Promise((resolve) => Object.assign(gate, { open: resolve }));
  return gate;
}

async function startJob(steps = {}, input = { importMappingJobId: 1 }) {
  const job = await start('ImportMappingWorkflow', [input], { ...STEPS, ...steps });
  const progressWhen = (what, holds) =>
    until(what, async () => holds(await job.handle.query('progress')), { everyMs: 300 });
  return {
    ...job,
    progressWhen,
    inputsOf: (step) => job.calls.filter(({ name }) => name === step).map(({ input }) => input),
    reached: (step) => until(step, () => job.names().includes(step)),
    inPhase: (phase) => progressWhen(phase, (progress) => progress.phase === phase),
  };
}

describe.concurrent('a run', () => {
  test('stops waiting for an earlier job after thirty seconds', { timeout: 240_000 }, async () => {
    const claimJob = vi.fn(STEPS.claimJob);
    const loadJob = () => (claimJob.mock.calls.length > 0 ? CLAIM : { found: 'earlier_job' });
    const job = await startJob({ loadJob, claimJob });
    expect(await job.handle.result()).toEqual(RESULT);
    expect(job.names().indexOf('claimJob')).toBe(30);
  });

  test('looks for a missing row for ten seconds', async () => {
    const job = await startJob({ loadJob: () => ({ found: 'nothing' }) });
    await expect(job.handle.result()).rejects.toMatchObject({ cause: { type: 'job_not_found' } });
    expect(job.names()).toEqual(Array(11).fill('loadJob'));
  });

  test('goes through its steps, the long ones on their own queue', async () => {
    const job = await startJob();
    expect(await job.handle.result()).toEqual(RESULT);
    expect(job.calls.map(({ name, queue }) => name + queue)).toEqual([
      'loadJob',
      'buildLookup-long',
      'processChunks-long',
      ...END,
    ]);
  });

  test('has nothing to do for a job that has ended', async () => {
    const job = await startJob({ loadJob: () => ({ found: 'ended', status: 'partial' }) });
    expect(await job.handle.result()).toEqual({ status: 'partial' });
    expect(job.names()).toEqual(['loadJob']);
  });

  test('reads nothing before its turn, and looks again when it is woken', async () => {
    const checkTurn = vi.fn().mockReturnValueOnce(false).mockReturnValue(true);
    // A check looks by itself only every two minutes.
    const input = { importMappingJobId: 1, options: { dryRun: true } };
    const job = await startJob({ loadJob: () => ({ ...CLAIM, hasTurn: false }), checkTurn }, input);
    await job.reached('checkTurn');
    await job.handle.signal('wake');
    expect(await job.handle.result()).toEqual(RESULT);
    expect(job.names().slice(0, 4)).toEqual(['loadJob', 'checkTurn', 'checkTurn', 'buildLookup']);
    const { events } = await job.handle.fetchHistory();
    expect(events.filter((event) => event.timerFiredEventAttributes)).toEqual([]);
  });

  test('ends only when every lane has come back', async () => {
    const gate = newGate();
    const job = await startJob({
      buildLookup: () => ({ total: 10, processed: 0, lanes: 3 }),
      async processChunks({ seconds }) {
        if (seconds === 5) await held(gate.opened);
        return { total: 10, processed: 9, done: true };
      },
    });
    await job.progressWhen('a lane to come back', ({ processed }) => processed === 9);
    expect(await job.handle.query('progress')).toMatchObject({ phase: 'processing' });
    gate.open();
    expect(await job.handle.result()).toEqual(RESULT);
  });

  test.each(['loadJob', 'buildLookup', 'processChunks'])('is finished after a fault in %s', async (step) => {
    const job = await startJob({
      [step]: () =>
        Promise.reject(ApplicationFailure.nonRetryable('worker_died', 'worker_died', { runId: 7 })),
      finalizeJob: () => ({ ...RESULT, errorCode: 'worker_died' }),
    });
    await expect(job.handle.result()).rejects.toMatchObject({ cause: { type: 'worker_died' } });
    expect(job.names().slice(-3)).toEqual([step, ...END]);
  });

  test('is never begun after a refusal', async () => {
    const job = await startJob({
      loadJob: () => Promise.reject(ApplicationFailure.nonRetryable('No', 'check_outdated')),
    });
    await expect(job.handle.result()).rejects.toMatchObject({ cause: { type: 'check_outdated' } });
    expect(job.names()).toEqual(['loadJob']);
  });

  test.each([
    ['loadJob', ['claimJob', ...END]],
    ['buildLookup', END],
    ['processChunks', END],
  ])('is finished as cancelled after a cancel in %s', async (step, rest) => {
    const job = await startJob({ [step]: untilCancelled });
    await job.reached(step);
    await job.handle.cancel();
    await expect(job.handle.result()).rejects.toMatchObject(CANCELLED);
    expect(job.names().slice(-rest.length - 1)).toEqual([step, ...rest]);
    expect(job.inputsOf('finalizeJob')).toEqual([{ runId: 7, cancelled: true }]);
  });

  test('stores a pause, and starts the step over after a resume', async () => {
    const job = await startJob({
      buildLookup: vi.fn(STEPS.buildLookup).mockImplementationOnce(untilCancelled),
    });
    await job.reached('buildLookup');
    await job.handle.signal('pause');
    await job.inPhase('paused');
    await job.handle.signal('resume');
    expect(await job.handle.result()).toEqual(RESULT);
    expect(job.inputsOf('recordPause').map(({ paused }) => paused)).toEqual([true, false]);
    expect(job.inputsOf('buildLookup')).toHaveLength(2);
  });
});

describe.concurrent('a later question to a dry run', () => {
  const first = { importMappingJobId: 1, options: { dryRun: true }, question: 'first' };
  const later = { importMappingJobId: 1, options: { dryRun: true, sheet: 2 }, question: 'later' };
  const ANSWER = { status: 'partial' };

  /** The workflow that follows for a later question ends in its first step, with `ANSWER`. */
  function startCheck(steps, claim = CLAIM) {
    const loadJob = ({ question }) => (question === 'first' ? claim : { found: 'ended', ...ANSWER });
    return startJob({ loadJob, ...steps }, first);
  }

  async function expectAnswered(job, lastSteps) {
    expect(await job.handle.result()).toEqual(ANSWER);
    expect(job.inputsOf('loadJob')).toEqual([first, later]);
    expect(job.names().slice(-lastSteps.length - 1)).toEqual([...lastSteps, 'loadJob']);
  }

  /** Has the workflow hear each of `calls` before its step, which they cancel, comes back. */
  async function interrupted(step, ...calls) {
    const gate = newGate();
    const job = await startCheck({ [step]: () => held().finally(() => gate.opened) });
    await job.reached(step);
    for (const call of calls) {
      await call(job.handle);
      // Temporal would deliver a signal before a cancel, if it had both at once.
      await job.handle.query('progress');
    }
    gate.open();
    return job;
  }
  const ask = (input) => (handle) => handle.signal('ask', input);
  const cancel = (handle) => handle.cancel();

  test.each(['buildLookup', 'processChunks'])('interrupts %s, and nothing is reported', async (step) => {
    await expectAnswered(await interrupted(step, ask({ ...later, question: 'overtaken' }), ask(later)), [
      step,
    ]);
  });

  test('is heard while it is paused', async () => {
    const job = await startCheck({}, { ...CLAIM, paused: true });
    await job.inPhase('paused');
    await job.handle.signal('ask', later);
    await expectAnswered(job, ['loadJob', 'recordPause']);
  });

  test.each([undefined, 'missing_column'])(
    'is heard in its last step, with the fault %s',
    async (errorCode) => {
      const gate = newGate();
      const job = await startCheck({
        finalizeJob: () => held(gate.opened).then(() => ({ ...RESULT, errorCode })),
      });
      await job.reached('finalizeJob');
      await job.handle.signal('ask', later);
      gate.open();
      await expectAnswered(job, END);
    },
  );

  test('is answered if it follows a cancel', async () => {
    await expectAnswered(await interrupted('buildLookup', cancel, ask(later)), END);
  });

  test('is dropped if a cancel follows it', async () => {
    const job = await interrupted('buildLookup', ask(later), cancel);
    await expect(job.handle.result()).rejects.toMatchObject(CANCELLED);
    expect(job.inputsOf('loadJob')).toEqual([first]);
  });

  test.each([
    ['the signal of its own start', first, first],
    ['one to an import', { importMappingJobId: 1 }, later],
  ])('is not %s', async (_, input, asked) => {
    const gate = newGate();
    const job = await startJob({ loadJob: () => held(gate.opened).then(() => CLAIM) }, input);
    await job.handle.signal('ask', asked);
    gate.open();
    expect(await job.handle.result()).toEqual(RESULT);
    expect(job.inputsOf('loadJob')).toEqual([input]);
  });
});
