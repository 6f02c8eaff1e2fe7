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
  private readonly replaceable: boolean;

  constructor({ kind }: Subject, own: RunInput) {
    this.replaceable = RUN_KINDS[kind].replaceable === true;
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
      if (input.question === own.question && !this.asked) return;
      this.asked = { input, afterCancel: this.cancelled };
      if (this.replaceable) this.workScope?.cancel();
    });
  }

  get cancelled(): boolean {
    return this.workflowScope.consideredCancelled;
  }

  /** The input of the latest start, if that came after this workflow's own and was not cancelled with it. */
  get laterStart(): RunInput | undefined {
    return !this.cancelled || this.asked?.afterCancel ? this.asked?.input : undefined;
  }

  /** A later start that takes the place of this workflow's own at once. */
  get replacement(): RunInput | undefined {
    return this.replaceable ? this.laterStart : undefined;
  }

  /** Starts that came while the job could not have ended were only repeats. */
  dropRepeats(): void {
    if (!this.replaceable) this.asked = undefined;
  }
}
