import type { RetryReason } from '../../vocabulary/runs.js';

/** Gives a step's slot back. The run shows `reason`, and the step is tried again without limit. */
export class Outage extends Error {
  override name = 'Outage';

  constructor(
    readonly reason: RetryReason,
    cause?: unknown,
  ) {
    super(reason, { cause });
  }
}
