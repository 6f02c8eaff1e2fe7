import { cancellationSignal } from '@temporalio/activity';
import { getRun, pinInput, type Run } from '../../db/runs/runs.js';
import { MAX_FILE_BYTES, tooManyBytes } from '../../files/limits.js';
import type { ReadOptions } from '../../files/options.js';
import type { Plan } from '../../rules/plan/plan.js';
import { type LocalCopy, withLocalCopy } from '../../storage/local-copy.js';
import { hasClosed } from '../../vocabulary/run-states.js';
import { unlessDone } from './attempt.js';
import type { Dependencies } from './dependencies.js';
import { storageCallsOf } from './slots.js';

/** From here on the run reads this version of its file or none, so it never mixes two. */
export function pinFile(
  { db, storage, slots }: Dependencies,
  run: Run,
  makePlan?: () => Promise<Plan>,
): Promise<void> {
  const needsPinning = (now: Run): boolean => !hasClosed(now) && now.fileVersion === null;
  return unlessDone(
    () => getRun(db, run.id).then(needsPinning),
    async () => {
      const plan = await makePlan?.();
      const { version, size } = await slots.within(storageCallsOf(run), () =>
        storage.stat(run.filePath ?? '', cancellationSignal()),
      );
      if (size > MAX_FILE_BYTES) throw tooManyBytes();
      await pinInput(db, run.id, version, plan);
    },
  );
}

export function withPinnedFile(
  { storage, settings }: Dependencies,
  run: Run,
  use: (copy: LocalCopy, options: ReadOptions) => Promise<void>,
): Promise<void> {
  const signal = cancellationSignal();
  const options = { ...run.options, legacyEncoding: settings.LEGACY_ENCODING, signal };
  const source = { path: run.filePath ?? '', version: run.fileVersion ?? undefined, signal };
  return withLocalCopy(storage, source, (copy) => use(copy, options));
}
