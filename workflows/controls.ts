import { CancellationScope, setHandler } from '@temporalio/workflow';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import type { RunInput, Subject } from '../vocabulary/runs.js';
import { askSignal, pauseSignal, resumeSignal, wakeSignal } from '../vocabulary/signals.js';

/** What the workflow has been told from outside. */
export class Controls {
  /** Undefined until a signal or the stored run says. */
  paused: boolean | undefined;
  woken = false;
  /** Holds the work that a pause or a later start interrupts. */
  workScope: CancellationScope | undefined;
  private readonly workflowScope = CancellationScope.current();
  private asked: { input: RunInput; afterCancel: boolean } | undefined;

  constructor({ kind }: Subject, own: RunInput) {
    this.paused = own.resume?.paused;
    setHandler(pauseSignal, () => {
      this.paused = true;
      this.workScope?.cancel();
    });
    setHandler(resumeSignal, () => {
      this.paused = false;
    });
    setHandler(wakeSignal, () => {
      this.woken = true;
    });
    setHandler(askSignal, (input) => {
      // The start that makes a workflow also signals it, with its own input.
      if (!RUN_KINDS[kind].replaceable || (input.question === own.question && !this.asked)) return;
      this.asked = { input, afterCancel: this.cancelled };
      this.workScope?.cancel();
    });
  }

  get cancelled(): boolean {
    return this.workflowScope.consideredCancelled;
  }

  /** The input of the latest start, if that came after this workflow's own and was not cancelled with it. */
  get laterStart(): RunInput | undefined {
    return !this.cancelled || this.asked?.afterCancel ? this.asked?.input : undefined;
  }
}
