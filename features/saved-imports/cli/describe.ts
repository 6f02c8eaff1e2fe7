// Saved imports and held jobs in words, for a terminal.

import { asTable, figure, moment, placeOf } from '../../../cli/format.js';
import { nameOf, tell } from '../../../cli/language.js';
import type { JobView } from '../../../operations/views.js';
import type { Settings } from '../../../runtime/settings.js';
import { clip, quote } from '../../../words/quoting.js';
import type { SavedFileView, SavedImportView, SavedJobView } from '../schemas.js';
import { words } from './words.js';

export function describeSavedImport(saved: SavedImportView, settings: Settings): string[] {
  const { name, fromJob, without, folder, watch, lastGood, heldJobs, ownValues } = saved;
  const place = placeOf(settings, folder);
  const when = (at: Date): string => moment(at, settings.TIME_ZONE);
  const details = [
    without.length > 0 && words().guardsOff(without.join(', ')),
    watch ? words().watching(place, when(watch.since)) : words().notWatching(place),
    watch?.fault && words().lookFailed(tell(watch.fault)),
    lastGood && words().lastGood(lastGood.fileName, lastGood.jobId, when(lastGood.at)),
    heldJobs.length > 0 && words().heldJobs(heldJobs.join(', ')),
    ownValues.length > 0 && words().ownValues,
    ...ownValues.map(({ csvColumn, from, to }) => `  ${clip(csvColumn)}: ${quote(from)} → ${quote(to)}`),
  ];
  return [words().title(name, fromJob), ...details.flatMap((line) => (line ? `  ${line}` : []))];
}

export function describeSavedFiles(files: SavedFileView[], settings: Settings): string[] {
  const rows = files.map(({ jobId, arrivedAt, outcome, guards, figures, fileName }) => [
    String(jobId ?? ''),
    moment(arrivedAt, settings.TIME_ZONE),
    guards.length > 0 ? `${nameOf(outcome)} (${guards.join(', ')})` : nameOf(outcome),
    ...(['rows', 'matching', 'errors', 'updated'] as const).map((name) =>
      figures ? figure(figures[name]) : '',
    ),
    fileName,
  ]);
  return asTable([words().fileHeadings, ...rows]);
}

export function describeSavedJob(job: JobView, settings: Settings): Record<string, string[]> {
  if (!job.saved) return {};
  if (job.status === 'pending') return { next: describeHold(job, job.saved, settings) };
  return job.by && job.saved.releasedBy ? { by: [words().releasedBy(job.by)] } : {};
}

/** What a pending job of a saved import waits for. */
function describeHold({ id, validation }: JobView, saved: SavedJobView, settings: Settings): string[] {
  if (!saved.until) return [words().goesOn(saved.name)];
  const force = saved.laterJob ? ` --force (${words().laterJob(saved.laterJob)})` : '';
  return [
    words().heldBy(saved.name),
    ...(validation?.held ?? []).map(({ guard, message }) => `  ${guard}: ${message}`),
    ...waysIn(id, saved).map((way) => way + force),
    words().toDrop(`friendmap cancel ${id}`, moment(saved.until, settings.TIME_ZONE)),
  ];
}

function waysIn(id: number, { releasable, addedBefore }: SavedJobView): string[] {
  const start = `friendmap start ${id}`;
  if (!addedBefore) return releasable ? [words().toRelease(start)] : [];
  return [
    words().toCorrect(`${start} --corrects ${addedBefore.job ?? 'JOB'}`),
    words().toAddAgain(`${start} --again`),
  ];
}
