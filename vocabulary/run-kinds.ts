// A run is one pass over a job. A feature adds a kind of its own to this table in its `kind.ts`.

export interface KindOfRun {
  /** For Temporal's Web UI, before the job's id. */
  title: string;
  workflowType: string;
  workflowId(id: number): string;
  /** The least that its workflow must be told. */
  input(id: number): object;
  /** Its id is that of an `import_mapping_job`. */
  ofJob: boolean;
  /** The row's statuses in which it may go on, or null for any. */
  runsWhile: readonly string[] | null;
  /** It sets its row's status, so that the row says whether it is over. */
  setsStatus: boolean;
  /** It changes friends, so it takes the account's turn. */
  writes: boolean;
  /** Its change sets are its job's own, which the job's undo takes back. */
  imports?: true;
  /** It rewrites what checks store, so they wait for it too. */
  holdsUpChecks?: true;
  /** It ends by itself and nobody steers it, so a request may queue behind it. */
  isChore?: true;
  /** The counters of its tally that show it has changed a friend. */
  wroteCounters?: readonly string[];
  /** Counters that are published as metrics, besides the outcomes of an import's rows. */
  outcomes?: readonly string[];
  /** It may spend its time waiting for LINE, so it gets only a share of a worker. */
  asksLine?: true;
  /** A second start with another spec replaces it. Any other run keeps what it began with. */
  replaceable?: true;
  /** The column of `import_mapping_job` that gets its outcomes. */
  report?: 'stats' | 'validation';
  /** How its error log's name begins. */
  log?: 'error' | 'dry-run';
  /** The type of the webhook that tells of its end. */
  event?: string;
  /** The reason that a run behind it gives for waiting, if not `turn`. Its words are `waiting.<reason>`. */
  holdsUpAs?: string;
  /** The flag that tells the command line whose id it is given, if not a job's. */
  flag?: string;
}

export interface RunKinds {
  import: KindOfRun;
  dry_run: KindOfRun;
}
export type RunKind = keyof RunKinds;

export const RUN_KINDS = {} as RunKinds;

RUN_KINDS.import = {
  title: 'Import job',
  workflowType: 'ImportMappingWorkflow',
  workflowId: (id) => `import-mapping-${id}`,
  input: (id) => ({ importMappingJobId: id }),
  ofJob: true,
  runsWhile: ['pending', 'processing'],
  setsStatus: true,
  writes: true,
  imports: true,
  wroteCounters: ['updated', 'refunded', 'removed_from'],
  report: 'stats',
  log: 'error',
  event: 'import_mapping.finished',
};

RUN_KINDS.dry_run = {
  title: 'Dry run of job',
  workflowType: 'ImportMappingWorkflow',
  workflowId: (id) => `import-mapping-${id}-dry-run`,
  input: (id) => ({ importMappingJobId: id, options: { dryRun: true } }),
  ofJob: true,
  runsWhile: ['pending'],
  setsStatus: false,
  writes: false,
  replaceable: true,
  report: 'validation',
  log: 'dry-run',
};

export function kindsWhere(fits: (kind: KindOfRun) => unknown): RunKind[] {
  return (Object.keys(RUN_KINDS) as RunKind[]).filter((name) => fits(RUN_KINDS[name]));
}

/** False once the CMS has ended or deleted the row. */
export function mayGoOn(kind: RunKind, row: { status: string } | undefined): boolean {
  return row !== undefined && (RUN_KINDS[kind].runsWhile?.includes(row.status) ?? true);
}

/** What a job can be doing. If several are under way, the first counts. */
export function jobRunKinds(): RunKind[] {
  return kindsWhere(({ ofJob }) => ofJob).sort((a, b) => +RUN_KINDS[b].writes - +RUN_KINDS[a].writes);
}

/** For example `friendmap cancel 7`. */
export function commandFor(verb: string, kind: RunKind, id: number): string {
  return ['friendmap', verb, id, RUN_KINDS[kind].flag ?? []].flat().join(' ');
}
