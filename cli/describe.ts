// Results in words, for a terminal.

import type { JobView } from '../operations/views.js';
import { partsOf } from '../runtime/features.js';
import type { Settings } from '../runtime/settings.js';
import type { JobStats, Validation } from '../vocabulary/reports.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import { waitingMessage } from '../vocabulary/runs.js';
import type { Activity } from '../vocabulary/views.js';
import { describeCheck, describeFaults } from './describe-check.js';
import { describeEffects } from './describe-effects.js';
import { counted, figure, placeOf } from './format.js';
import { nameOf, tell } from './language.js';
import { words } from './words/index.js';

const TOP_REASONS = 5;
const ONLY_IF_ANY = ['filtered', 'skippedCells'];

export function describeWaiting(waiting: NonNullable<Activity['waiting']>): string {
  return tell(waitingMessage(waiting));
}

export function describeActivity({ kind, phase, processed, total, waiting }: Activity): string {
  const what = RUN_KINDS[kind].setsStatus ? '' : `${nameOf(kind).replace('_', ' ')} `;
  const why = waiting && phase !== 'paused' ? `. ${describeWaiting(waiting)}` : '';
  const rows = total > 0 ? `, ${words().rowsOf(figure(processed), figure(total))}` : '';
  return `${what}${nameOf(phase)}${rows}${why}`;
}

function describeOutcomes(
  job: JobView,
  report: Partial<JobStats & Validation>,
  settings: Settings,
): string[] {
  const lines: string[] = [];
  if (report.error) lines.push(`${report.error.code}: ${report.error.message}`);
  if (report.cancelled)
    lines.push(words().cancelledAfter(words().rowsOf(figure(report.processed), figure(report.total))));
  if (!report.processed) return lines;

  const updated = report.willUpdate === undefined ? 'updated' : 'willUpdate';
  const names = [
    'total',
    updated,
    'unchanged',
    'merged',
    'filtered',
    'noMatch',
    'errors',
    'skippedCells',
  ] as const;
  const shown = names.filter((name) => report[name] || !ONLY_IF_ANY.includes(name));
  lines.push(...counted(shown.map((name) => [report[name], words().counts[name]])));
  lines.push(...describeEffects(report, job.mappings));
  const reasons = report.reasons?.slice(0, TOP_REASONS) ?? [];
  if (reasons.length > 0)
    lines.push(
      words().topReasons,
      ...counted(reasons.map(({ count, reason }) => [count, words().reason(reason)])),
    );
  lines.push(...describeFaults(report));
  if (report.errorLogFault) lines.push(report.errorLogFault.message);
  if (report.error_log_path) lines.push(words().errorLog(placeOf(settings, report.error_log_path)));
  return lines;
}

export function describeJob(job: JobView, settings: Settings): string[] {
  const { id, fileName, status, progress, stats, validation, by, check } = job;
  const activity = progress ? `; ${describeActivity(progress)}` : '';
  const head = [`${words().job(id)} (${fileName}): ${nameOf(status)}${activity}`];
  const parts: Record<string, string[]> = { head };
  if (status !== 'pending') {
    parts.outcomes = describeOutcomes(job, stats ?? {}, settings);
    if (by) parts.by = [words().runBy(by)];
  } else if (validation) {
    parts.outcomes = [
      words().dryRun,
      ...describeOutcomes(job, validation, settings),
      ...describeCheck(validation),
    ];
    if (check && !validation.error) parts.next = [words().toImport(`friendmap start ${id}`)];
  }
  for (const { describe } of partsOf('jobs')) Object.assign(parts, describe?.(job, settings));
  return Object.values(parts).flat();
}
