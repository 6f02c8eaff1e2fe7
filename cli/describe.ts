// Results in words, for a terminal.

import { describeHold } from '../features/saved-imports/cli/describe.js';
import type { FriendImportView, JobView } from '../operations/views.js';
import type { Settings } from '../runtime/settings.js';
import type { JobStats, UndoStats, Validation } from '../vocabulary/reports.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { Activity } from '../vocabulary/views.js';
import { say } from '../words/index.js';
import { describeCheck, describeFaults } from './describe-check.js';
import { counted, figure, placeOf } from './format.js';

const TOP_REASONS = 5;

export function describeWaiting(waiting: NonNullable<Activity['waiting']>): string {
  return say({ code: 'waiting', params: waiting }, 'en');
}

function describeActivity({ kind, phase, processed, total, waiting }: Activity): string {
  const what = RUN_KINDS[kind].setsStatus ? '' : `${kind.replace('_', ' ')} `;
  const why = waiting && phase !== 'paused' ? `. ${describeWaiting(waiting)}` : '';
  return `${what}${phase}${total > 0 ? `, ${figure(processed)} of ${figure(total)} rows` : ''}${why}`;
}

function describeOutcomes(report: Partial<JobStats & Validation>, settings: Settings): string[] {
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
      [report.noMatch, 'match no friend'],
      [report.errors, 'have errors'],
    ]),
  );
  if (report.skippedCells)
    lines.push(...counted([[report.skippedCells, 'bad cells left out of rows that went in']]));
  const reasons = report.reasons?.slice(0, TOP_REASONS) ?? [];
  if (reasons.length > 0)
    lines.push('Top reasons', ...counted(reasons.map(({ count, reason }) => [count, reason])));
  lines.push(...describeFaults(report));
  if (report.errorLogFault) lines.push(report.errorLogFault.message);
  if (report.error_log_path) lines.push(`Error log: ${placeOf(settings, report.error_log_path)}`);
  return lines;
}

export function describeUndo({ restored, kept, cancelled, error }: UndoStats): string {
  const counts = `${figure(restored)} values restored, ${figure(kept)} kept as they are now`;
  if (!cancelled && !error) return `Undone: ${counts}.`;
  return `The undo stopped early: ${counts}. ${error ? `${error.message} ` : ''}Undo again for the rest.`;
}

export function describeJob(job: JobView, settings: Settings): string {
  const lines = [
    `Job ${job.id} (${job.fileName}): ${job.status}${job.progress ? `; ${describeActivity(job.progress)}` : ''}`,
  ];
  if (job.status !== 'pending') {
    lines.push(...describeOutcomes(job.stats ?? {}, settings));
    if (job.by) lines.push(`${job.saved?.releasedBy ? 'Released' : 'Run'} by ${job.by}.`);
    if (job.stats?.undo) lines.push(describeUndo(job.stats.undo));
    if (job.undo.by) lines.push(`The undo was asked for by ${job.undo.by}.`);
    if (job.undo.state === 'partial' && !job.progress) lines.push('The job is undone only in part.');
  } else if (job.validation) {
    lines.push(
      'Dry run, in which no friend was changed:',
      ...describeOutcomes(job.validation, settings),
      ...describeCheck(job.validation),
    );
    if (job.check && !job.validation.error && !job.saved)
      lines.push(`To import it: friendmap start ${job.id}`);
  }
  if (job.status === 'pending' && job.saved) lines.push(...describeHold(job, job.saved, settings));
  return lines.join('\n');
}

export function describeFriendImport({
  id,
  fileName,
  status,
  progress,
  stats,
  note,
}: FriendImportView): string {
  const lines = [
    `Friend import ${id} (${fileName}): ${status}${progress ? `; ${describeActivity(progress)}` : ''}`,
  ];
  if (note) lines.push(note);
  if (stats?.total) {
    lines.push(
      ...counted([
        [stats.total, 'rows'],
        [stats.insert, 'friends added'],
        [stats.exist, 'were friends already'],
        [stats.undefined, 'unknown to LINE'],
        [stats.error_format, 'are no LINE user id, or were refused'],
      ]),
    );
    if (stats.new) lines.push(...counted([[stats.new, 'not reached']]));
  }
  return lines.join('\n');
}
