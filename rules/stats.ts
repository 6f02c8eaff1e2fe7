// From a run's counters to what the job's row says.

import { PURCHASE_OUTCOMES } from '../vocabulary/effects.js';
import { REASONS, type Reason } from '../vocabulary/faults.js';
import type { JobStats, JobStatus, StopError, Validation } from '../vocabulary/reports.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { Effect } from './changes/stored-values.js';
import { countsById, keyField, keysOf, type Mapping, type Plan, targetName } from './plan/plan.js';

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

export function stopFields({ cancelled, error }: Stop): Pick<JobStats, 'cancelled' | 'error'> {
  if (error) return { error: { code: error.code, message: error.message } };
  return cancelled ? { cancelled } : {};
}

function skippedRows(tally: Tally): number {
  return REASONS.reduce((sum, reason) => sum + tally.get(reason), 0);
}

export function hasErrorLog(tally: Tally): boolean {
  return skippedRows(tally) + tally.get('skipped_cells') > 0;
}

/** The commonest first, and ties by name. */
function byRank(a: { reason: string; count: number }, b: typeof a): number {
  return b.count - a.count || Number(a.reason > b.reason) - Number(a.reason < b.reason);
}

const FAULT_COUNTER = /^fault (\S+) (.*)$/s;

export function faultCounter(column: string, reason: Reason): string {
  return `fault ${reason} ${column}`;
}

export function parseFaultCounter(name: string): { column: string; reason: Reason } | undefined {
  const [, reason, column = ''] = FAULT_COUNTER.exec(name) ?? [];
  return reason === undefined ? undefined : { column, reason: reason as Reason };
}

function faultyCells({ counts }: Tally): JobStats['faults'] {
  const faults = [...counts].flatMap(([name, count]) => {
    const counted = parseFaultCounter(name);
    return counted ? { ...counted, count } : [];
  });
  return faults.sort((a, b) => byRank(a, b) || (a.column < b.column ? -1 : 1));
}

export function jobStats(
  total: number,
  tally: Tally,
  run: Stop & { errorLogPath: string | null; plan?: Plan | null },
): JobStats {
  const reasons = REASONS.map((reason) => ({ reason, count: tally.get(reason) }))
    .filter(({ count }) => count > 0)
    .sort(byRank);
  return {
    total,
    processed: tally.get('processed'),
    updated: tally.get('updated'),
    unchanged: tally.get('unchanged'),
    merged: tally.get('merged'),
    filtered: tally.get('filtered'),
    ...countsOfOptions(tally, run.plan?.mappings ?? []),
    noMatch: tally.get('no_match'),
    errors: skippedRows(tally) - tally.get('no_match'),
    ...(tally.get('skipped_cells') > 0 && { skippedCells: tally.get('skipped_cells') }),
    ...(tally.get('unchanged_faulty') > 0 && { unchangedFaulty: tally.get('unchanged_faulty') }),
    reasons,
    faults: faultyCells(tally),
    ...(run.errorLogPath ? { error_log_path: run.errorLogPath } : {}),
    ...stopFields(run),
  };
}

/** Each is there only for a job with its option. */
function countsOfOptions(tally: Tally, mappings: Mapping[]): Partial<JobStats> {
  const orders = Object.fromEntries(
    PURCHASE_OUTCOMES.map((outcome) => [outcome, tally.get(purchaseCounter(outcome))]),
  );
  return {
    ...(mappings.some(({ asOf }) => asOf) && { older: tally.get('older') }),
    ...(mappings.some(countsById) && { orders: orders as JobStats['orders'] }),
    ...(mappings.some(({ exclusive }) => exclusive) && { removedFrom: tally.get('removed_from') }),
    ...(tally.get('removal_refused') > 0 && { removalRefused: tally.get('removal_refused') }),
  };
}

export function purchaseCounter(outcome: (typeof PURCHASE_OUTCOMES)[number]): string {
  return `purchases ${outcome}`;
}

export function finalStatus(stats: JobStats, tally: Tally): JobStatus {
  const hasWritten = RUN_KINDS.import.wroteCounters?.some((counter) => tally.get(counter) > 0);
  if (stats.cancelled || stats.error) return hasWritten ? 'partial' : 'failed';
  const skipped = stats.noMatch + stats.errors;
  if (skipped === 0) return stats.skippedCells || stats.removalRefused ? 'partial' : 'success';
  return skipped < stats.total ? 'partial' : 'failed';
}

export function effectCounter(mapping: Mapping, effect: Effect): string {
  return `${effect} ${targetName(mapping.target)}`;
}

export function keyCounter(slot: number): string {
  return `found by key ${slot}`;
}

export function validationOf(
  { updated, ...outcomes }: JobStats,
  tally: Tally,
  plan: Plan | null,
  details: Pick<Validation, 'reading' | 'changes' | 'faultyValues'>,
): Validation {
  const targets = (plan?.mappings ?? []).map((mapping) => {
    const count = (effect: Effect): number => tally.get(effectCounter(mapping, effect));
    const effects = { filled: count('filled'), overwritten: count('overwritten'), cleared: count('cleared') };
    return [targetName(mapping.target), { ...effects, ...(count('added') > 0 && { added: count('added') }) }];
  });
  const keys = (plan ? keysOf(plan) : []).map((key, slot) => ({
    field: keyField(key),
    csvColumn: key.column,
    found: tally.get(keyCounter(slot)),
  }));
  const holders = outcomes.removedFrom === undefined ? undefined : tally.get('holders');
  return {
    ...outcomes,
    willUpdate: updated,
    holders,
    keys,
    targets: Object.fromEntries(targets),
    ...details,
  };
}
