import { setTimeout as sleep } from 'node:timers/promises';
import { isGrpcServiceError } from '@temporalio/client';
import { SingleBar } from 'cli-progress';
import type { Ending, RunHandle } from '../client/index.js';
import { activityOf } from '../operations/views.js';
import type { Services } from '../runtime/services.js';
import { commandFor } from '../vocabulary/run-kinds.js';
import type { Subject } from '../vocabulary/runs.js';
import { describeWaiting } from './describe.js';
import { nameOf } from './language.js';
import { EXIT, remark } from './output.js';
import { words } from './words/index.js';

const POLL_MS = 250;
const NO_WORKER_HINT_MS = 8000;

/** Starts a run and waits for its end. */
export async function follow(
  services: Services,
  subject: Subject,
  start: () => Promise<unknown>,
): Promise<Ending> {
  await start();
  return followUntil(services, subject, () => waitThroughOutages(services.client.handle(subject)));
}

/** Shows a run's progress, as a bar on a terminal, for as long as `wait` takes. */
export async function followUntil<T>(
  services: Services,
  subject: Subject,
  wait: () => Promise<T>,
): Promise<T> {
  // On anything but a terminal the bar prints nothing.
  const bar = new SingleBar({
    format: `{bar} {percentage}% · ${words().rowsOf('{value}', '{total}')} · {phase}`,
    clearOnComplete: true,
    emptyOnZero: true,
  });
  const interrupt = (): void => {
    bar.stop();
    remark('', words().goesOn(subject, commandFor('cancel', subject.kind, subject.id)));
    process.exit(EXIT.interrupted);
  };

  process.once('SIGINT', interrupt);
  remark(words().started(subject));
  const over = new AbortController();
  const showing = showProgress(services, subject, bar, over.signal);
  try {
    return await wait();
  } finally {
    over.abort();
    await showing;
    process.off('SIGINT', interrupt);
  }
}

/** A terminated workflow is followed by another within minutes, under the same id. */
async function waitThroughOutages(handle: RunHandle): Promise<Ending> {
  for (;;) {
    try {
      const ending = await handle.wait();
      if (ending.ending !== 'terminated') return ending;
    } catch (error) {
      if (!isGrpcServiceError((error as Error).cause)) throw error;
    }
    await sleep(1000);
  }
}

async function showProgress(
  { db }: Services,
  subject: Subject,
  bar: SingleBar,
  over: AbortSignal,
): Promise<void> {
  const hint = setTimeout(() => remark(words().noWorker), NO_WORKER_HINT_MS);
  let started = false;
  let told = '';
  while (!over.aborted) {
    const activity = await activityOf(db, subject.id, [subject.kind]).catch(() => null);
    if (activity) {
      clearTimeout(hint);
      const { total, processed, waiting } = activity;
      const phase = nameOf(activity.phase);
      const why = waiting ? describeWaiting(waiting) : told;
      if (why !== told) remark(...(started && process.stderr.isTTY ? ['', why] : [why]));
      told = why;
      if (started) bar.update(processed, { phase });
      else bar.start(total, processed, { phase });
      bar.setTotal(total);
      started = true;
    }
    await sleep(POLL_MS, undefined, { signal: over }).catch(() => {});
  }
  clearTimeout(hint);
  bar.stop();
}
