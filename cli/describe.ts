// Results in words, for a terminal.

import type { JobView } from '../operations/views.js';
import { partsOf } from '../runtime/features.js';
import type { Settings } from '../runtime/settings.js';
import type { JobStats, Validation } from '../vocabulary/reports.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import { waitingMessage } from '../vocabulary/runs.js';
import type { Activity } from '../vocabulary/views.js';
import { say } from '../words/index.js';
import { describeCheck, describeFaults } from './describe-check.js';
import { describeEffects } from './describe-effects.js';
import { counted, figure, placeOf } from './format.js';

const TOP_REASONS = 5;

export function describeWaiting(waiting: NonNullable<Activity['waiting']>): string {
  return say(waitingMessage(waiting), 'en');
}

export function describeActivity({ kind, phase, processed, total, waiting }: Activity): string {
  const what = RUN_KINDS[kind].setsStatus ? '' : `${kind.replace('_', ' ')} `;
  const why = waiting && phase !== 'paused' ? `. ${describeWaiting(waiting)}` : '';
  return `${what}${phase}${total > 0 ? `, ${figure(processed)} of ${figure(total)} rows` : ''}${why}`;
}

function describeOutcomes(
  job: JobView,
  report: Partial<JobStats & Validation>,
  settings: Settings,
): string[] {
  const lines: string[] = [];
  if (report.error) lines.push(`${report.error.code}: ${report.error.message}`);
  if (report.cancelled)
    lines.push(`Cancelled after ${figure(report.processed)} of ${figure(report.total)} rows.`);
  if (!report.processed) return lines;
  lines.push(
    ...counted([
      [report.total, 'rows'],
      report.willUpdate === undefined ? [report.updated, 'updated'] : [report.willUpdate, 'would be updated'],
      [report.unchanged, 'unchanged'],
      [report.merged, 'merged into another row of the same friend'],
      ...(report.filtered ? [[report.filtered, 'left out on purpose'] as [number, string]] : []),
      [report.noMatch, 'match no friend'],
      [report.errors, 'have errors'],
    ]),
  );
  if (report.skippedCells)
    lines.push(...counted([[report.skippedCells, 'bad cells left out of rows that went in']]));
  lines.push(...describeEffects(report, job.mappings));
  const reasons = report.reasons?.slice(0, TOP_REASONS) ?? [];
  if (reasons.length > 0)
    lines.push('Top reasons', ...counted(reasons.map(({ count, reason }) => [count, reason])));
  lines.push(...describeFaults(report));
  if (report.errorLogFault) lines.push(report.errorLogFault.message);
  if (report.error_log_path) lines.push(`Error log: ${placeOf(settings, report.error_log_path)}`);
  return lines;
}

export function describeJob(job: JobView, settings: Settings): string[] {
  const { id, fileName, status, progress, stats, validation, by, check } = job;
  const head = [`Job ${id} (${fileName}): ${status}${progress ? `; ${describeActivity(progress)}` : ''}`];
  const parts: Record<string, string[]> = { head };
  if (status !== 'pending') {
    parts.outcomes = describeOutcomes(job, stats ?? {}, settings);
    if (by) parts.by = [`Run by ${by}.`];
  } else if (validation) {
    parts.outcomes = [
      'Dry run, in which no friend was changed:',
      ...describeOutcomes(job, validation, settings),
      ...describeCheck(validation),
    ];
    if (check && !validation.error) parts.next = [`To import it: friendmap start ${id}`];
  }
  for (const { describe } of partsOf('jobs')) Object.assign(parts, describe?.(job, settings));
  return Object.values(parts).flat();
}
