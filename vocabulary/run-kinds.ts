// A run is one pass over a job. All that tells one kind from another is in this table.

export interface KindOfRun {
  /** For Temporal's Web UI, before the job's id. */
  title: string;
  workflowType: string;
  workflowId(id: number): string;
  /** The least that its workflow must be told. */
  input(id: number): object;
  /** Whose row it is. */
  table: 'import_mapping_job' | 'line_user_import';
  /** The row's statuses in which it may go on, or null for any. */
  runsWhile: readonly string[] | null;
  /** It sets its row's status, so that the row says whether it is over. */
  setsStatus: boolean;
  /** It changes friends, so it takes the account's turn. */
  writes: boolean;
  /** It may spend its time waiting for LINE, so it gets only a share of a worker. */
  asksLine: boolean;
  /** A second start replaces the question that it is answering. Otherwise it keeps what it began with. */
  answersLatest: boolean;
  /** The column of `import_mapping_job` that gets its outcomes. */
  report: 'stats' | 'validation' | null;
  /** How its error log's name begins. */
  log: 'error' | 'dry-run' | null;
  /** The type of the webhook that tells of its end. */
  event: string | null;
  /** The reason that a run behind it gives for waiting. */
  holdsUpAs: 'turn' | 'friend_import';
  /** What `friendmap cancel` needs after the id. */
  cancelFlag: string;
}

export type RunKind = 'import' | 'dry_run' | 'undo' | 'friend_import';

export const RUN_KINDS: Record<RunKind, KindOfRun> = {
  import: {
    title: 'Import job',
    workflowType: 'ImportMappingWorkflow',
    workflowId: (id) => `import-mapping-${id}`,
    input: (id) => ({ importMappingJobId: id }),
    table: 'import_mapping_job',
    runsWhile: ['pending', 'processing'],
    setsStatus: true,
    writes: true,
    asksLine: false,
    answersLatest: false,
    report: 'stats',
    log: 'error',
    event: 'import_mapping.finished',
    holdsUpAs: 'turn',
    cancelFlag: '',
  },
  dry_run: {
    title: 'Dry run of job',
    workflowType: 'ImportMappingWorkflow',
    workflowId: (id) => `import-mapping-${id}-dry-run`,
    input: (id) => ({ importMappingJobId: id, options: { dryRun: true } }),
    table: 'import_mapping_job',
    runsWhile: ['pending'],
    setsStatus: false,
    writes: false,
    asksLine: false,
    answersLatest: true,
    report: 'validation',
    log: 'dry-run',
    event: null,
    holdsUpAs: 'turn',
    cancelFlag: '',
  },
  undo: {
    title: 'Undo of job',
    workflowType: 'UndoImportWorkflow',
    workflowId: (id) => `import-mapping-${id}-undo`,
    input: (id) => ({ importMappingJobId: id }),
    table: 'import_mapping_job',
    runsWhile: null,
    setsStatus: false,
    writes: true,
    asksLine: false,
    answersLatest: false,
    report: null,
    log: null,
    event: 'import_mapping.undone',
    holdsUpAs: 'turn',
    cancelFlag: '',
  },
  friend_import: {
    title: 'Friend import',
    workflowType: 'FriendImportWorkflow',
    workflowId: (id) => `friend-import-${id}`,
    input: (id) => ({ lineUserImportId: id }),
    table: 'line_user_import',
    runsWhile: ['new', 'processing'],
    setsStatus: true,
    writes: true,
    asksLine: true,
    answersLatest: false,
    report: null,
    log: null,
    event: 'friend_import.finished',
    holdsUpAs: 'friend_import',
    cancelFlag: ' --friends',
  },
};

export function kindsWhere(fits: (kind: KindOfRun) => unknown): RunKind[] {
  return (Object.keys(RUN_KINDS) as RunKind[]).filter((name) => fits(RUN_KINDS[name]));
}

/** False once the CMS has ended or deleted the row. */
export function mayGoOn(kind: RunKind, row: { status: string } | undefined): boolean {
  return row !== undefined && (RUN_KINDS[kind].runsWhile?.includes(row.status) ?? true);
}
