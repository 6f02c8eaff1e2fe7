import {
  Client,
  Connection,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowOptions,
} from '@temporalio/client';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import { WrongCall } from '../vocabulary/faults.js';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import {
  DEFAULT_TASK_QUEUE,
  importSubject,
  type RunInput,
  type Subject,
  subjectTitle,
  workflowId,
} from '../vocabulary/runs.js';
import { askSignal } from '../vocabulary/signals.js';
import type { Fix, ImportOptions } from '../vocabulary/spec.js';
import { RunHandle } from './run-handle.js';

const START_TIMEOUT_MS = 15_000;

export type Requester = Pick<RunInput, 'requestedBy'>;

/** What a client that has Postgres keeps there. */
interface Keeper {
  /** Stores fixes where the worker finds them, and gives their id. */
  fixes(importMappingJobId: number, fixes: Fix[]): Promise<number>;
  /** Calls `send`, which gives Temporal's run id, and puts the start on record. */
  start(subject: Subject, input: object, send: () => Promise<string>): Promise<unknown>;
}

const WITHOUT_POSTGRES: Keeper = {
  fixes: () => Promise.reject(new WrongCall('invalid_input.fixes_need_postgres')),
  start: (_, __, send) => send(),
};

/** Starts and steers friendmap's workflows. Starting a run that is under way changes nothing, unless it is a check. */
export class RunClient {
  constructor(
    readonly temporal: Client,
    readonly taskQueue: string = DEFAULT_TASK_QUEUE,
    private readonly keeper: Keeper = WITHOUT_POSTGRES,
  ) {}

  /** Reads the `TEMPORAL_*` settings, and connects at the first call. */
  static fromEnvironment<Made>(
    this: new (
      temporal: Client,
      taskQueue: string,
      keeper?: Keeper,
    ) => Made,
    keeper?: Keeper,
  ): Made {
    const { connectionOptions, namespace } = loadClientConnectConfig();
    // Left to itself, gRPC waits up to two minutes before it tries a server again that was down for long.
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 5000 };
    const temporal = new Client({
      connection: Connection.lazy({ ...connectionOptions, channelArgs }),
      namespace,
    });
    return new this(temporal, process.env.TEMPORAL_TASK_QUEUE || DEFAULT_TASK_QUEUE, keeper);
  }

  /** With `check`, the run id of a dry run, it imports exactly what that checked, or leaves the job pending. */
  async startImport(
    importMappingJobId: number,
    given?: ImportOptions,
    { check, requestedBy }: Requester & { check?: number } = {},
  ): Promise<RunHandle> {
    const { fixes, ...others } = given ?? {};
    // Temporal keeps every input, so customers' data must not be in one.
    const sentFixes = fixes?.length ? await this.keeper.fixes(importMappingJobId, fixes) : undefined;
    const input = { importMappingJobId, options: sentFixes ? others : given, sentFixes, check, requestedBy };
    return this.start(importSubject(input), input);
  }

  /** If the job is being checked with other mappings or options, that check gives way to this one. */
  startDryRun(
    importMappingJobId: number,
    options?: ImportOptions,
    requester?: Requester,
  ): Promise<RunHandle> {
    return this.startImport(importMappingJobId, { ...options, dryRun: true }, requester);
  }

  /** @internal Gives a run whose workflow is gone a new one. */
  async restart(subject: Subject, runId: number): Promise<RunHandle> {
    await this.begin(subject, { resume: { runId } });
    return this.handle(subject);
  }

  /** Of the subject's latest workflow, unless Temporal's run id names another. */
  handle(subject: Subject, workflowRun?: string): RunHandle {
    return new RunHandle(this.temporal.workflow.getHandle(workflowId(subject), workflowRun));
  }

  close(): Promise<void> {
    return this.temporal.connection.close();
  }

  /** @internal `input` need not name the subject. */
  async start(subject: Subject, input: object): Promise<RunHandle> {
    const { check } = input as { check?: number };
    const isFromCheck = check !== undefined && !RUN_KINDS[subject.kind].replaceable;
    await this.keeper.start(subject, input, () =>
      isFromCheck ? this.askFromCheck(subject, input, check) : this.ask(subject, input),
    );
    return this.handle(subject);
  }

  /** Temporal either starts a workflow, or has the running one hear the signal before it can end. */
  private async ask(subject: Subject, input: object, more?: Partial<WorkflowOptions>): Promise<string> {
    const options = { ...more, ...this.optionsFor(subject, { ...input, question: crypto.randomUUID() }) };
    const { signaledRunId } = await this.inTime(() =>
      this.temporal.workflow.signalWithStart(RUN_KINDS[subject.kind].workflowType, {
        ...options,
        signal: askSignal,
        signalArgs: options.args,
      }),
    );
    return signaledRunId;
  }

  /** Joins a running import only if that came from the same check. */
  private async askFromCheck(subject: Subject, input: object, check: number): Promise<string> {
    try {
      return await this.begin(subject, input, { workflowIdConflictPolicy: 'FAIL', memo: { check } });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      const { memo } = await this.inTime(() =>
        this.temporal.workflow.getHandle(workflowId(subject)).describe(),
      );
      if (memo?.check !== check) throw new WrongCall('job_started.other_check', { job: subject.id });
      return this.ask(subject, input, { memo: { check } });
    }
  }

  /** A workflow that is running hears nothing of this. */
  private async begin(subject: Subject, input: object, more?: Partial<WorkflowOptions>): Promise<string> {
    const options = { ...this.optionsFor(subject, input), ...more };
    const { workflowType } = RUN_KINDS[subject.kind];
    return (await this.inTime(() => this.temporal.workflow.start(workflowType, options))).firstExecutionRunId;
  }

  private optionsFor(subject: Subject, input: object): WorkflowOptions & { args: [object] } {
    return {
      args: [{ ...RUN_KINDS[subject.kind].input(subject.id), ...input }],
      taskQueue: this.taskQueue,
      workflowId: workflowId(subject),
      workflowIdConflictPolicy: 'USE_EXISTING',
      staticSummary: subjectTitle(subject),
    };
  }

  private inTime<T>(call: () => Promise<T>): Promise<T> {
    return this.temporal.withDeadline(Date.now() + START_TIMEOUT_MS, call);
  }
}
