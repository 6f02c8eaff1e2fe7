import { defineQuery, setCurrentDetails, setHandler, upsertMemo } from '@temporalio/workflow';
import {
  type Counts,
  type Phase,
  PROGRESS_QUERY,
  type Progress,
  type Subject,
  subjectTitle,
} from '../vocabulary/runs.js';
import type { Step } from './steps.js';

/** Keeps the `progress` query and the Web UI's summaries current. */
export class RunStatus {
  private progress: Progress;
  private title: string;

  constructor(
    private readonly subject: Subject,
    carriedOver: Progress = { phase: 'loading', total: 0, processed: 0 },
  ) {
    this.progress = carriedOver;
    this.title = subjectTitle(subject);
    setHandler(defineQuery<Progress>(PROGRESS_QUERY), () => this.progress);
    this.show();
  }

  get current(): Progress {
    return this.progress;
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

  call<Input, Output>(step: Step<Input, Output>, input: Input): Promise<Output> {
    return step.executeWithOptions({ summary: this.summary() }, [input]);
  }

  private summary(): string {
    const { total, processed } = this.progress;
    return total === 0 ? this.title : `${this.title} · ${processed} of ${total} rows`;
  }

  private show(): void {
    setCurrentDetails(`${this.summary()} · **${this.progress.phase}**`);
  }
}
