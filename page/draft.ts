// What this tab has chosen for an upload. Each sheet is an import of its own, with its own draft on the server.
import type { FileOptions, Spec } from '../vocabulary/spec.js';
import type { Language } from '../words/index.js';
import { asProblem, get, post } from './api.js';
import { type Choices, choicesOf } from './choices.js';
import { DRAFT_PREFIX } from './session.js';
import type { Job, Preview } from './types.js';

interface SheetDraft {
  headerRow?: number;
  choices?: Choices;
  jobId?: number;
}

export interface Draft extends Pick<FileOptions, 'encoding' | 'delimiter'> {
  /** The one in view. Absent until the server has named the first, and for a CSV. */
  sheet?: string;
  sheets: Record<string, SheetDraft>;
  /** The job whose corrected error log this file is. */
  corrects?: number;
}

export function readDraft(uploadId: string): Draft {
  return JSON.parse(sessionStorage.getItem(DRAFT_PREFIX + uploadId) ?? '{"sheets":{}}');
}

export function saveDraft(uploadId: string, draft: Draft): Draft {
  sessionStorage.setItem(DRAFT_PREFIX + uploadId, JSON.stringify(draft));
  return draft;
}

export function sheetOf({ sheets, sheet = '' }: Draft): SheetDraft {
  return (Object.hasOwn(sheets, sheet) && sheets[sheet]) || {};
}

export function withSheet(draft: Draft, changes: SheetDraft): Draft {
  return { ...draft, sheets: { ...draft.sheets, [draft.sheet ?? '']: { ...sheetOf(draft), ...changes } } };
}

export function previewQuery(draft: Draft): Parameters<typeof get>[1] {
  const { encoding, delimiter, sheet, corrects } = draft;
  return { encoding, delimiter, sheet, corrects, headerRow: sheetOf(draft).headerRow };
}

export function getPreview(uploadId: string, draft: Draft): Promise<Preview> {
  return get(`uploads/${uploadId}/preview`, previewQuery(draft));
}

/** The job reads the very sheet and header row that were shown. */
export function readingOf({ encoding, delimiter }: Draft, { sheet, headerRow, isLog }: Preview): FileOptions {
  return { encoding, delimiter, sheet, headerRow: isLog ? undefined : headerRow };
}

/** So that the earlier steps show this job, and change it rather than make another. */
export function rememberJob(uploadId: string, job: Job, choices: Choices = choicesOf(job)): void {
  const { encoding, delimiter, headerRow, sheet: named } = job.options;
  const sheet = typeof named === 'string' ? named : job.validation?.reading?.sheet;
  const draft = { ...readDraft(uploadId), encoding, delimiter, sheet };
  saveDraft(uploadId, withSheet(draft, { headerRow, choices, jobId: job.id }));
}

/** Makes the draft or changes it, and starts its check. */
export async function checkDraft(
  uploadId: string,
  jobId: number | undefined,
  spec: Spec,
  language: Language,
): Promise<Job> {
  const job = jobId
    ? await post<Job>(`jobs/${jobId}/spec`, spec)
    : await post<Job>('jobs', { uploadId, ...spec });
  rememberJob(uploadId, job);
  return post<Job>(`jobs/${job.id}/dry-run`, { language });
}

/** For a draft that has since been imported or discarded. */
export function isNoDraftNow(error: unknown): boolean {
  return asProblem(error).code === 'job_started';
}
