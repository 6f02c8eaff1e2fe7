// The API's answers, as far as the page reads them.
import type { FriendSummary } from '../rules/friend-import.js';
import type { JobStats, Validation } from '../vocabulary/reports.js';
import type { RunKind } from '../vocabulary/runs.js';
import type { ImportOptions, MappingInput, UniqueKeyInput } from '../vocabulary/spec.js';

export type { MappingInput, UniqueKeyInput };
export type Options = Omit<ImportOptions, 'dryRun'>;
export type Report = Partial<JobStats & Validation>;

export interface Progress {
  kind: RunKind;
  phase: 'queued' | 'waiting' | 'reading' | 'processing' | 'paused' | 'finishing';
  total: number;
  processed: number;
}

export interface JobSummary {
  id: number;
  fileName: string;
  status: string;
  stats: Report | null;
  progress: Progress | null;
  createdAt: string;
}

export interface Job extends JobSummary {
  uniqueKey: UniqueKeyInput;
  mappings: MappingInput[];
  validation: Report | null;
  queueUnknown: boolean;
  uploadId: string | null;
  options: Options;
  check: { at: string; outdated: boolean; earlierImport: { jobId: number; at: string } | null } | null;
  undoable: boolean;
}

export interface FriendImport {
  id: number;
  title: string;
  status: string;
  stats: Partial<FriendSummary> | null;
  note: string | null;
  progress: Progress | null;
  createdAt: string;
}

export interface Choice {
  uniqueKey: UniqueKeyInput | null;
  mappings: MappingInput[];
}

export interface Preview {
  fileName: string;
  format: 'csv' | 'xlsx';
  sheets: string[];
  sheet?: string;
  header: string[];
  rows: string[][];
  proposal: Choice & { source: 'column_names' | 'earlier_job' | 'corrected_job' };
}

interface Target {
  name: string;
  label: string | null;
  kind: string;
  options?: string[];
}

export interface Targets {
  keys: string[];
  targets: Target[];
}

export interface Paged<Item> {
  items: Item[];
  next: number | null;
}
