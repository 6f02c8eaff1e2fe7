// From a run's counters to what the job's row says.

import { REASONS } from '../vocabulary/faults.js';
import type {
  JobStats,
  JobStatus,
  PreviewedChange,
  StopError,
  UndoStats,
  Validation,
} from '../vocabulary/reports.js';
import type { Effect } from './changes.js';
import { type Mapping, type Plan, targetName } from './plan.js';

/** Named counters: outcomes, reasons and `processed`. Each chunk adds its own to the run's. */
export class Tally {
  readonly counts = new Map<string, number>();

  add(name: string, count = 1): void {
    if (count > 0) this.counts.set(name, this.get(name) + count);
  }

  get(name: string): number {
    return this.counts.get(name) ?? 0;
  }
}

/** Why a run ended early, if it did. */
export interface Stop {
  cancelled: boolean;
  error: StopError | null;
}

function stopFields({ cancelled, error }: Stop): Pick<JobStats, 'cancelled' | 'error'> {
  if (error) return { error };
  return cancelled ? { cancelled } : {};
}

export function skippedRows(tally: Tally): number {
  return REASONS.reduce((sum, reason) => sum + tally.get(reason), 0);
}

export function jobStats(total: number, tally: Tally, run: Stop & { errorLogPath: string | null }): JobStats {
  const reasons = REASONS.map((reason) => ({ reason, count: tally.get(reason) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
  return {
    total,
    processed: tally.get('processed'),
    updated: tally.get('updated'),
    unchanged: tally.get('unchanged'),
    merged: tally.get('merged'),
    noMatch: tally.get('no_match'),
    errors: skippedRows(tally) - tally.get('no_match'),
    reasons,
    faults: [],
    ...(run.errorLogPath ? { error_log_path: run.errorLogPath } : {}),
    ...stopFields(run),
  };
}

export function finalStatus(stats: JobStats): JobStatus {
  if (stats.cancelled || stats.error) return stats.updated > 0 ? 'partial' : 'failed';
  const skipped = stats.noMatch + stats.errors;
  if (skipped === 0) return 'success';
  return skipped < stats.total ? 'partial' : 'failed';
}

export function effectCounter(mapping: Mapping, effect: Effect): string {
  return `${effect} ${targetName(mapping.target)}`;
}

export function validationOf(
  { updated, ...outcomes }: JobStats,
  tally: Tally,
  plan: Plan | null,
  changes: PreviewedChange[],
): Validation {
  const targets = (plan?.mappings ?? []).map((mapping) => {
    const count = (effect: Effect): number => tally.get(effectCounter(mapping, effect));
    const effects = { filled: count('filled'), overwritten: count('overwritten'), cleared: count('cleared') };
    return [targetName(mapping.target), effects];
  });
  return {
    ...outcomes,
    willUpdate: updated,
    changes,
    keys: [],
    faultyValues: [],
    targets: Object.fromEntries(targets),
  };
}

export function undoStats(tally: Tally, stop: Stop): UndoStats {
  return { restored: tally.get('restored'), kept: tally.get('kept'), ...stopFields(stop) };
}
