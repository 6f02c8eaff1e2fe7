// Results in words, for a terminal.
import { resolve } from 'node:path';
import type { Activity, FriendImportView, JobView } from '../operations/views.js';
import type { Settings } from '../runtime/settings.js';
import type { JobStats, UndoStats, Validation } from '../vocabulary/reports.js';

const TOP_REASONS = 5;
const CHANGES_SHOWN = 5;

function figure(count: number | undefined): string {
  return (count ?? 0).toLocaleString('en');
}

function counted(rows: [count: number | undefined, label: string][]): string[] {
  return rows.map(([count, label]) => `${figure(count).padStart(12)}  ${label}`);
}

function describeActivity({ kind, phase, processed, total }: Activity): string {
  const what = kind === 'undo' || kind === 'dry_run' ? `${kind.replace('_', ' ')} ` : '';
  return `${what}${phase}${total > 0 ? `, ${figure(processed)} of ${figure(total)} rows` : ''}`;
}

function placeOf({ S3_BUCKET, STORAGE_DIR = '' }: Settings, path: string): string {
  return S3_BUCKET ? `s3://${S3_BUCKET}/${path}` : resolve(STORAGE_DIR, path);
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
  const reasons = report.reasons?.slice(0, TOP_REASONS) ?? [];
  if (reasons.length > 0)
    lines.push('Top reasons', ...counted(reasons.map(({ count, reason }) => [count, reason])));
  if (report.error_log_path) lines.push(`Error log: ${placeOf(settings, report.error_log_path)}`);
  return lines;
}

function describeValidation(validation: Partial<Validation>, settings: Settings): string[] {
  const lines = describeOutcomes(validation, settings);
  if (!validation.willUpdate) return lines;
  lines.push('Targets');
  for (const [target, { filled, overwritten, cleared }] of Object.entries(validation.targets ?? {})) {
    lines.push(
      `  ${target}: ${figure(filled)} filled, ${figure(overwritten)} overwritten, ${figure(cleared)} cleared`,
    );
  }
  if (validation.changes) lines.push('First changes');
  for (const { row, target, from, to } of validation.changes?.slice(0, CHANGES_SHOWN) ?? []) {
    lines.push(`  row ${row}, ${target}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`);
  }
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
    if (job.stats?.undo) lines.push(describeUndo(job.stats.undo));
  } else if (job.validation) {
    lines.push('Dry run, in which no friend was changed:', ...describeValidation(job.validation, settings));
    if (!job.validation.error) lines.push(`To import it: friendmap start ${job.id}`);
  }
  return lines.join('\n');
}

export function describeJobs(jobs: JobView[]): string {
  if (jobs.length === 0) return 'No jobs yet.';
  const rows = jobs.map(({ id, createdAt, status, stats, progress, fileName }) => [
    String(id),
    createdAt.toISOString().slice(0, 16).replace('T', ' '),
    [
      status,
      progress?.phase === 'paused' && 'paused',
      stats?.cancelled && 'cancelled',
      stats?.undo && 'undone',
    ]
      .filter(Boolean)
      .join(', '),
    figure(stats?.total),
    figure(stats?.updated),
    figure((stats?.noMatch ?? 0) + (stats?.errors ?? 0)),
    fileName,
  ]);
  const table = [['JOB', 'CREATED (UTC)', 'STATUS', 'ROWS', 'UPDATED', 'SKIPPED', 'FILE'], ...rows];
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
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
        [stats.error_format, 'are no LINE user id'],
      ]),
    );
  }
  return lines.join('\n');
}
