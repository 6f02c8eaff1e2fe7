import { metricMeter } from '@temporalio/activity';
import type { Run } from '../../db/runs/runs.js';
import type { Tally } from '../../rules/stats.js';
import { REASONS } from '../../vocabulary/faults.js';
import { RUN_KINDS } from '../../vocabulary/run-kinds.js';
import type { RunKind } from '../../vocabulary/runs.js';

const OUTCOMES = ['updated', 'unchanged', 'merged', 'filtered', ...REASONS];

export function countRows(kind: RunKind, tally: Tally): void {
  const rows = metricMeter.createCounter('friendmap_rows', undefined, 'Rows by outcome');
  for (const outcome of [...OUTCOMES, ...(RUN_KINDS[kind].outcomes ?? [])]) {
    if (tally.get(outcome) > 0) rows.add(tally.get(outcome), { kind, outcome });
  }
}

export function timeRun({ kind, beganAt }: Run, status: string): void {
  metricMeter
    .createHistogram('friendmap_job_duration_seconds', 'float', undefined, 'From claim to final status')
    .record(Math.max(0, Date.now() - beganAt.getTime()) / 1000, { kind, status });
}
