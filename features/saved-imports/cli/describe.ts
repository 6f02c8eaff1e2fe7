// Saved imports and held jobs in words, for a terminal.

import { asTable, figure, moment, placeOf } from '../../../cli/format.js';
import type { JobView } from '../../../operations/views.js';
import type { Settings } from '../../../runtime/settings.js';
import { say } from '../../../words/index.js';
import { clip, quote } from '../../../words/quoting.js';
import type { SavedFileView, SavedImportView, SavedJobView } from '../schemas.js';

export function describeSavedImport(saved: SavedImportView, settings: Settings): string[] {
  const { name, fromJob, without, folder, watch, lastGood, heldJobs, ownValues } = saved;
  const place = placeOf(settings, folder);
  return [
    `Saved import "${name}", from job ${fromJob}`,
    without.length > 0 && `  Guards that are off: ${without.join(', ')}`,
    watch
      ? `  Watching ${place} since ${moment(watch.since, settings.TIME_ZONE)}`
      : `  Not watching ${place}`,
    watch?.fault && `  The last look failed: ${say(watch.fault, 'en')}`,
    lastGood &&
      `  Last good file: ${lastGood.fileName}, job ${lastGood.jobId}, ${moment(lastGood.at, settings.TIME_ZONE)}`,
    heldJobs.length > 0 && `  Held jobs: ${heldJobs.join(', ')}`,
    ownValues.length > 0 &&
      '  These give one customer\'s value to everyone with that text. "friendmap saved --remove-own-values" removes them:',
    ...ownValues.map(({ csvColumn, from, to }) => `    ${clip(csvColumn)}: ${quote(from)} → ${quote(to)}`),
  ].flatMap((line) => line || []);
}

export function describeSavedFiles(files: SavedFileView[], settings: Settings): string[] {
  const rows = files.map(({ jobId, arrivedAt, outcome, guards, figures, fileName }) => [
    String(jobId ?? ''),
    moment(arrivedAt, settings.TIME_ZONE),
    guards.length > 0 ? `${outcome} (${guards.join(', ')})` : outcome,
    ...(['rows', 'matching', 'errors', 'updated'] as const).map((name) =>
      figures ? figure(figures[name]) : '',
    ),
    fileName,
  ]);
  return asTable([['JOB', 'ARRIVED', 'OUTCOME', 'ROWS', 'MATCHING', 'ERRORS', 'UPDATED', 'FILE'], ...rows]);
}

export function describeSavedJob(job: JobView, settings: Settings): Record<string, string[]> {
  if (!job.saved) return {};
  if (job.status === 'pending') return { next: describeHold(job, job.saved, settings) };
  return job.by && job.saved.releasedBy ? { by: [`Released by ${job.by}.`] } : {};
}

/** What a pending job of a saved import waits for. */
function describeHold({ id, validation }: JobView, saved: SavedJobView, settings: Settings): string[] {
  if (!saved.until) return [`The saved import "${saved.name}" takes it on by itself.`];
  const force = saved.laterJob ? ` --force (job ${saved.laterJob}, a later file, has gone in)` : '';
  return [
    `Held by the saved import "${saved.name}":`,
    ...(validation?.held ?? []).map(({ guard, message }) => `  ${guard}: ${message}`),
    ...waysIn(id, saved).map((way) => way + force),
    `To drop it: friendmap cancel ${id}. It is dropped by itself at ${moment(saved.until, settings.TIME_ZONE)}.`,
  ];
}

function waysIn(id: number, { releasable, addedBefore }: SavedJobView): string[] {
  if (!addedBefore) return releasable ? [`To import it all the same: friendmap start ${id}`] : [];
  return [
    `To add only for those whom that job left out: friendmap start ${id} --corrects ${addedBefore.job ?? 'JOB'}`,
    `To add it all once more: friendmap start ${id} --again`,
  ];
}
