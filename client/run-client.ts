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

/** Stores fixes where the worker finds them, and gives their id. */
type KeepFixes = (importMappingJobId: number, fixes: Fix[]) => Promise<number>;

const refuseFixes: KeepFixes = () => Promise.reject(new WrongCall('invalid_input.fixes_need_postgres'));

/** Starts and steers friendmap's workflows. Starting a run that is under way changes nothing, unless it is a check. */
export class RunClient {
  constructor(
    readonly temporal: Client,
    readonly taskQueue: string = DEFAULT_TASK_QUEUE,
    private readonly keepFixes: KeepFixes = refuseFixes,
  ) {}

  /** Reads the `TEMPORAL_*` settings, and connects at the first call. */
  static fromEnvironment<Made>(
    this: new (
      temporal: Client,
      taskQueue: string,
      keepFixes?: KeepFixes,
    ) => Made,
    keepFixes?: KeepFixes,
  ): Made {
    const { connectionOptions, namespace } = loadClientConnectConfig();
    // Left to itself, gRPC waits up to two minutes before it tries a server again that was down for long.
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 5000 };
    const temporal = new Client({
      connection: Connection.lazy({ ...connectionOptions, channelArgs }),
      namespace,
    });
    return new this(temporal, process.env.TEMPORAL_TASK_QUEUE || DEFAULT_TASK_QUEUE, keepFixes);
  }

  /** With `check`, the run id of a dry run, it imports exactly what that checked, or leaves the job pending. */
  async startImport(
    importMappingJobId: number,
    given?: ImportOptions,
    { check, requestedBy }: Requester & { check?: number } = {},
  ): Promise<RunHandle> {
    const { fixes, ...others } = given ?? {};
    // Temporal keeps every input, so customers' data must not be in one.
    const sentFixes = fixes?.length ? await this.keepFixes(importMappingJobId, fixes) : undefined;
    const input = { importMappingJobId, options: sentFixes ? others : given, sentFixes, check, requestedBy };
    const subject = importSubject(input);
    if (RUN_KINDS[subject.kind].replaceable) return this.ask(subject, input);
    return check === undefined ? this.start(subject, input) : this.startFromCheck(subject, input, check);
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
  restart(subject: Subject, runId: number): Promise<RunHandle> {
    return this.start(subject, { resume: { runId } });
  }

  handle(subject: Subject): RunHandle {
    return new RunHandle(this.temporal.workflow.getHandle(workflowId(subject)));
  }

  close(): Promise<void> {
    return this.temporal.connection.close();
  }

  /** @internal `input` need not name the subject. */
  async start(subject: Subject, input: object, more?: Partial<WorkflowOptions>): Promise<RunHandle> {
    const options = { ...this.optionsFor(subject, input), ...more };
    await this.inTime(() => this.temporal.workflow.start(RUN_KINDS[subject.kind].workflowType, options));
    return this.handle(subject);
  }

  /** Temporal either starts a workflow, or has the running one hear the signal before it can end. */
  private async ask(subject: Subject, asked: RunInput): Promise<RunHandle> {
    const input: RunInput = { ...asked, question: crypto.randomUUID() };
    await this.inTime(() =>
      this.temporal.workflow.signalWithStart(RUN_KINDS[subject.kind].workflowType, {
        ...this.optionsFor(subject, input),
        signal: askSignal,
        signalArgs: [input],
      }),
    );
    return this.handle(subject);
  }

  /** Joins a running import only if that came from the same check. */
  private async startFromCheck(subject: Subject, input: object, check: number): Promise<RunHandle> {
    try {
      return await this.start(subject, input, { workflowIdConflictPolicy: 'FAIL', memo: { check } });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      const { memo } = await this.inTime(() =>
        this.temporal.workflow.getHandle(workflowId(subject)).describe(),
      );
      if (memo?.check !== check) throw new WrongCall('job_started.other_check', { job: subject.id });
      return this.handle(subject);
    }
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
