import {
  type ActivityOptions,
  setCurrentDetails,
  setHandler,
  upsertMemo,
  workflowInfo,
} from '@temporalio/workflow';
import {
  type Counts,
  longTaskQueue,
  type Phase,
  type Progress,
  type Subject,
  subjectTitle,
} from '../vocabulary/runs.js';
import { progressQuery } from '../vocabulary/signals.js';
import type { StepProxy } from './steps.js';

/** Keeps the `progress` query and the Web UI's summaries current. */
export class RunStatus {
  private title: string;

  constructor(
    private readonly subject: Subject,
    public progress: Progress = { phase: 'loading', total: 0, processed: 0 },
  ) {
    this.title = subjectTitle(subject);
    setHandler(progressQuery, () => this.progress);
    this.show();
  }

  setAccount(accountId: number): void {
    this.title = `${subjectTitle(this.subject)} · account ${accountId}`;
    upsertMemo({ job: this.subject.id, account: accountId });
    this.show();
  }

  enter(phase: Phase): void {
    this.progress = { ...this.progress, phase };
    this.show();
  }

  /** Lanes report in any order, so the count only ever rises. */
  count({ total, processed }: Counts): void {
    this.progress = { ...this.progress, total, processed: Math.max(processed, this.progress.processed) };
    this.show();
  }

  call<Input, Output>(
    step: StepProxy<Input, Output>,
    input: Input,
    options?: ActivityOptions,
  ): Promise<Output> {
    return step.executeWithOptions({ ...options, summary: this.summary() }, [input]);
  }

  callLong<Input, Output>(step: StepProxy<Input, Output>, input: Input): Promise<Output> {
    return this.call(step, input, { taskQueue: longTaskQueue(workflowInfo().taskQueue) });
  }

  private summary(): string {
    const { total, processed } = this.progress;
    return total === 0 ? this.title : `${this.title} · ${processed} of ${total} rows`;
  }

  private show(): void {
    setCurrentDetails(`${this.summary()} · **${this.progress.phase}**`);
  }
}
