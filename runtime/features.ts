// All that a feature can add to the core. The core asks this list, and names no feature.

import type { Command } from 'commander';
import type { z } from 'zod';
import type { Steps } from '../activities/index.js';
import type { Dependencies } from '../activities/run/dependencies.js';
import type { OpenApiParts } from '../api/openapi/parts.js';
import type { Routes } from '../api/routes/routes.js';
import type { DoctorSection } from '../cli/doctor/finding.js';
import type { RunClient } from '../client/run-client.js';
import type { RunHandle } from '../client/run-handle.js';
import type { Account } from '../db/cms/accounts.js';
import type { Job } from '../db/cms/jobs.js';
import { JOB_RECORDS } from '../db/cms/purge.js';
import type { Requirement } from '../db/cms/requirements.js';
import type { Database, Sql, Transaction } from '../db/database.js';
import type { Run } from '../db/runs/runs.js';
import type { Upload } from '../db/uploads.js';
import type { StartRequest } from '../operations/start.js';
import type { JobView, ListedJob } from '../operations/views.js';
import type { RowReader } from '../rules/rows/row-reader.js';
import type { Cell } from '../rules/table.js';
import type { JobStats } from '../vocabulary/reports.js';
import type { RunKind } from '../vocabulary/run-kinds.js';
import type { ImportMappingInput } from '../vocabulary/runs.js';
import type { Activity, JobAdditions } from '../vocabulary/views.js';
import type { Gauges } from '../workers/gauges.js';
import type { Services } from './services.js';
import type { Settings } from './settings.js';

export interface Feature {
  /** For each kind of run that its `kind.ts` adds. */
  records?: Partial<Record<RunKind, RunRecords>>;
  jobs?: JobHooks;
  personalData?: PersonalData;
  /** What it needs of the CMS's tables, beyond what the core does. */
  cmsNeeds?(settings: Settings): Requirement[];
  queue?: Queue;
  commands?(program: Command): void;
  doctor?: DoctorSection;
  gauges?: Gauges;
  // Loaded only by the process that serves them, so that commands start quickly.
  routes?(): Promise<{ routes: Routes[] }>;
  openapi?(): Promise<OpenApiParts>;
  worker?(): Promise<{ steps: Steps }>;
}

/** What a kind of run keeps in the CMS. */
export interface RunRecords {
  findRow(sql: Sql, id: number): Promise<{ status: string } | undefined>;
  /** Takes all that may quote a cell off the row. `sentence` replaces the words of its error. */
  purgeRow(sql: Sql, run: Run, sentence: string): Promise<void>;
  /** Copies of these rows' files that the CMS keeps. */
  archives?(sql: Sql, ids: number[]): Promise<string[]>;
  /** Those of these rows whose details in the CMS name a person. */
  rowsNaming?(
    db: Database,
    ids: number[],
    person: { userIds: string[]; isIn(text: string): boolean },
  ): Promise<number[]>;
}

interface JobHooks {
  /** Members of a job's view. */
  view?: {
    shape: z.ZodRawShape;
    read(sql: Sql, job: Job, progress: Activity | null): Promise<Partial<JobAdditions>>;
  };
  /** The runs that may be started for a job that has ended. */
  mayFollow?(sql: Sql, job: Job): Promise<RunKind[]>;
  /** Parts of a job's text in a terminal, by name. One that has the name of the core's replaces that. */
  describe?(job: JobView, settings: Settings): Record<string, string[]>;
  /** A word beside its status in the list of jobs. */
  label?(job: ListedJob): string | undefined;
  /** Throws if the job may not be checked or imported so. */
  admit?(sql: Sql, job: Job, start: Pick<ImportMappingInput, 'options' | 'check'>): Promise<void>;
  /** Throws if the draft's spec may not be changed. */
  admitChange?(sql: Sql, job: Job): Promise<void>;
  /** True if only its bytes may show that the job's file was added before. */
  mayResemble?(sql: Sql, jobId: number): Promise<boolean>;
  /** True if it has dealt with the request in the core's place. */
  start?(services: Services, job: Job, request: StartRequest): Promise<boolean>;
  cancel?(services: Services, job: Job): Promise<boolean>;
  /** The import has the account's turn, and is about to read its file. */
  beforeImport?(deps: Dependencies, run: Run): Promise<void>;
  /** In the transaction that stages an import's or a check's file, once nothing in the file has refused the job. */
  staged?(tx: Transaction, run: Run, reader: RowReader): Promise<void>;
  /** In the transaction that finishes a run of any kind, before its result is written. */
  finishing?(tx: Transaction, run: Run): Promise<void>;
  /** Members of a finished import's `stats`, or of a check's `validation`. */
  stats?(sql: Sql, run: Run): Promise<Partial<JobStats>>;
}

/** Where a feature keeps customers' data outside its runs. */
export interface PersonalData {
  places?: QuotingColumns[];
  /** Files that lie in its folders, and the folders that it could not list. */
  files?(
    stores: Pick<Services, 'db' | 'storage'>,
    account: Account,
    signal: AbortSignal,
  ): Promise<{ paths: string[]; unlisted: string[] }>;
  /** Throws if it has a file that may yet go in. */
  refuseIfPending?(sql: Sql, accountId: number): Promise<void>;
  purgeExpired?(sql: Sql): Promise<void>;
  /** The 30 days of this run are over. */
  runExpired?(db: Database, run: Run): Promise<void>;
  /** Drops what it has copied of an upload, which has expired or whose name names a forgotten person. */
  dropCopiesOf?(db: Database, upload: Pick<Upload, 'accountId' | 'path'>): Promise<void>;
  /** Passes each of a file's rows that it keeps through `edit`, unless `mayHold` is false for its text. */
  editRows?(
    db: Database,
    accountId: number,
    mayHold: (text: string) => boolean,
    edit: (run: Run, header: string[], cells: Cell[]) => Cell[] | undefined,
  ): Promise<void>;
}

/** Columns that may quote a cell of a file. The members are SQL. */
export interface QuotingColumns {
  table(sql: Sql): string;
  id: string;
  /** Over the table, for the account `$1`. */
  belongs: string;
  /** The job that a row is about. */
  job: string;
  /** The file that it is about. */
  path?: string;
  json: string[];
  /** They hold a file's name. */
  names?: string[];
  /** The row is the CMS's, unless it was made from an upload. */
  isJobRow?: true;
}

export interface Queue {
  /** The setting that names it. */
  setting: keyof Settings & `${string}_QUEUE`;
  /** Throws a WrongCall for a bad message. */
  startFor(client: RunClient, message: unknown): () => Promise<RunHandle>;
}

/** Filled by `features/index.ts`, before anything asks. */
export const FEATURES: Feature[] = [];

/** What the features give under this name. */
export function partsOf<Name extends keyof Feature>(name: Name): NonNullable<Feature[Name]>[] {
  return FEATURES.flatMap((feature) => (feature[name] ? [feature[name]] : []));
}

export function recordsOf(kind: RunKind): RunRecords {
  return Object.assign({}, JOB_RECORDS, ...partsOf('records'))[kind];
}
