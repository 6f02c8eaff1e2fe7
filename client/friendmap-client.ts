import { Client, Connection } from '@temporalio/client';
import { loadClientConnectConfig } from '@temporalio/envconfig';
import {
  DEFAULT_TASK_QUEUE,
  importSubject,
  type RunInput,
  type Subject,
  subjectTitle,
  workflowId,
  workflowType,
} from '../vocabulary/runs.js';
import type { FileOptions, ImportOptions } from '../vocabulary/spec.js';
import { RunHandle } from './run-handle.js';

const START_TIMEOUT_MS = 15_000;

/** Starts and steers friendmap's workflows. Starting one that is already running changes nothing. */
export class FriendmapClient {
  constructor(
    readonly temporal: Client,
    readonly taskQueue: string = DEFAULT_TASK_QUEUE,
  ) {}

  /** Reads the `TEMPORAL_*` settings, and connects at the first call. */
  static fromEnvironment(): FriendmapClient {
    const { connectionOptions, namespace } = loadClientConnectConfig();
    // Left to itself, gRPC waits up to two minutes before it tries a server again that was down for long.
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 5000 };
    const temporal = new Client({
      connection: Connection.lazy({ ...connectionOptions, channelArgs }),
      namespace,
    });
    return new FriendmapClient(temporal, process.env.TEMPORAL_TASK_QUEUE || DEFAULT_TASK_QUEUE);
  }

  startImport(importMappingJobId: number, options?: ImportOptions): Promise<RunHandle> {
    const input = { importMappingJobId, options };
    return this.start(importSubject(input), input);
  }

  startDryRun(importMappingJobId: number, options?: ImportOptions): Promise<RunHandle> {
    return this.startImport(importMappingJobId, { ...options, dryRun: true });
  }

  startUndo(importMappingJobId: number, { force = false }: { force?: boolean } = {}): Promise<RunHandle> {
    return this.start({ kind: 'undo', id: importMappingJobId }, { importMappingJobId, force });
  }

  startFriendImport(lineUserImportId: number, options?: FileOptions): Promise<RunHandle> {
    return this.start({ kind: 'friend_import', id: lineUserImportId }, { lineUserImportId, options });
  }

  /** @internal Gives a run whose workflow is gone a new one. */
  restart(subject: Subject, runId: number): Promise<RunHandle> {
    const id = subject.kind === 'friend_import' ? 'lineUserImportId' : 'importMappingJobId';
    const options = subject.kind === 'dry_run' ? { dryRun: true } : undefined;
    return this.start(subject, { [id]: subject.id, options, resume: { runId } });
  }

  handle(subject: Subject): RunHandle {
    return new RunHandle(this.temporal.workflow.getHandle(workflowId(subject)));
  }

  close(): Promise<void> {
    return this.temporal.connection.close();
  }

  private async start<Input extends object>(subject: Subject, input: Input & RunInput): Promise<RunHandle> {
    await this.temporal.withDeadline(Date.now() + START_TIMEOUT_MS, () =>
      this.temporal.workflow.start(workflowType(subject), {
        args: [input],
        taskQueue: this.taskQueue,
        workflowId: workflowId(subject),
        workflowIdConflictPolicy: 'USE_EXISTING',
        staticSummary: subjectTitle(subject),
      }),
    );
    return this.handle(subject);
  }
}
