import {
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  condition,
  makeContinueAsNewFunc,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import { RUN_KINDS } from '../vocabulary/run-kinds.js';
import { type RunInput, type RunResult, type Subject, subjectTitle } from '../vocabulary/runs.js';
import type {
  Claim,
  ClaimedRun,
  Closing,
  Finalized,
  Prepared,
  RunRef,
  Slice,
  SliceResult,
} from '../vocabulary/steps.js';
import { Controls } from './controls.js';
import { RunStatus } from './run-status.js';
import { type StepProxy, shortSteps } from './steps.js';
import { startWebhook } from './webhook.js';

export interface RunSteps<Input> {
  /** Claims the job and checks what can be checked without reading its file. */
  load: StepProxy<Input, Claim>;
  /** Stages the work as chunks, once the account's turn has come. */
  prepare: StepProxy<RunRef, Prepared>;
  /** Works through chunks for some seconds. Runs in several lanes, again and again. Absent if `prepare` does it all. */
  process?: StepProxy<Slice, SliceResult>;
  /** Runs whatever happened before, as does `finalize`. */
  report?: StepProxy<Closing, void>;
  finalize: StepProxy<Closing, Finalized>;
  /** `load` without its checks: a job that is cancelled while loading still needs a run to end. */
  claim: StepProxy<Input, Claim>;
}

/** Either the run is over, or a new workflow goes on with this input. */
type Outcome = RunResult | { next: RunInput };

/** cms-api may publish a job before it commits the row. */
const SECONDS_TO_WAIT_FOR_ROW = 10;
const SECONDS_TO_WAIT_FOR_EARLIER_JOB = 30;
/** Lanes take turns to report, so that progress is this fresh however many there are. */
const SECONDS_BETWEEN_REPORTS = 2;

/** Takes a job through its steps, with its account's turn, pause, cancel and continue-as-new. */
export function conductRun<Input extends RunInput>(
  subject: Subject,
  input: Input,
  steps: RunSteps<Input>,
): Promise<RunResult> {
  return new Conductor(subject, input, steps).conduct();
}

class Conductor<Input extends RunInput> {
  private readonly status: RunStatus;
  private readonly controls: Controls;
  private pauseRecorded = false;

  constructor(
    private readonly subject: Subject,
    private readonly input: Input,
    private readonly steps: RunSteps<Input>,
  ) {
    this.status = new RunStatus(subject, input.resume?.progress);
    this.controls = new Controls(subject, input);
  }

  /** A start that came later continues as a new workflow, however this one ended. That keeps or replaces the run. */
  async conduct(): Promise<RunResult> {
    const [settled] = await Promise.allSettled([this.takeThroughSteps()]);
    const outcome = settled.status === 'fulfilled' ? settled.value : {};
    const next = this.controls.replacement ?? ('next' in outcome ? outcome.next : await this.rerun());
    if (next) return continueWith(next);
    if (settled.status === 'rejected') throw settled.reason;
    return settled.value as RunResult;
  }

  /** A start that came as the job ended, if the job's row allows a new run. A mere repeat leaves the result alone. */
  private async rerun(): Promise<RunInput | undefined> {
    const { controls } = this;
    const mayRun = (): Promise<boolean> => this.status.call(shortSteps.mayRun, this.subject);
    let judged: RunInput | undefined;
    while (controls.laterStart && controls.laterStart !== judged) {
      judged = controls.laterStart;
      if (await CancellationScope.nonCancellable(mayRun)) return controls.laterStart;
    }
    return undefined;
  }

  private async takeThroughSteps(): Promise<Outcome> {
    const { controls } = this;
    let runId: number | undefined;
    let ended = true;
    try {
      const claim = await this.load(this.steps.load);
      if (claim.found === 'ended') return { status: claim.status };
      runId = claim.runId;
      ended = await this.work(claim);
    } catch (error) {
      runId ??= faultyRun(error);
      if (!controls.cancelled && faultyRun(error) === undefined) throw unwrapped(error);
    }
    if (!controls.cancelled && controls.replacement) return { next: controls.replacement };
    if (!controls.cancelled && runId !== undefined && !ended) {
      const resume = { runId, paused: controls.paused, progress: this.status.progress };
      return { next: { ...this.input, resume } };
    }
    return CancellationScope.nonCancellable(() => this.finish(runId));
  }

  private async load(step: StepProxy<Input, Claim>): Promise<Extract<Claim, { found: 'run' | 'ended' }>> {
    for (let seconds = 0; ; seconds++) {
      const impatient = seconds >= SECONDS_TO_WAIT_FOR_EARLIER_JOB;
      if (impatient) await this.status.call(this.steps.claim, this.input);
      const claim = await this.status.call(step, this.input);
      if (claim.found === 'run' || claim.found === 'ended') return claim;
      if (claim.found === 'nothing' && seconds >= SECONDS_TO_WAIT_FOR_ROW) {
        throw ApplicationFailure.nonRetryable(`${subjectTitle(this.subject)} has no row`, 'job_not_found');
      }
      await sleep('1s');
    }
  }

  /** False when the history has grown so long that a new workflow should do the rest. */
  private async work({ runId, accountId, hasTurn, paused }: ClaimedRun): Promise<boolean> {
    this.status.setAccount(accountId);
    this.controls.paused ??= paused;
    this.pauseRecorded = paused;
    if (!hasTurn && !(await this.unlessPaused(runId, () => this.waitForTurn(runId)))) return false;
    const { lanes, ...counts } = await this.unlessPaused(runId, () => {
      this.status.enter('reading');
      return this.status.callLong(this.steps.prepare, { runId });
    });
    this.status.count(counts);
    const { process } = this.steps;
    return !process || this.unlessPaused(runId, () => this.processInLanes(process, runId, lanes));
  }

  private async waitForTurn(runId: number): Promise<boolean> {
    this.status.enter('waiting');
    // The run ahead sends word, so looking is only a fallback. Checks may wait in dozens.
    const patience = RUN_KINDS[this.subject.kind].writes ? '20s' : '2m';
    while (!workflowInfo().continueAsNewSuggested) {
      this.controls.woken = false;
      if (await this.status.call(shortSteps.checkTurn, { runId })) return true;
      await condition(() => this.controls.woken, patience);
    }
    return false;
  }

  private async processInLanes(
    process: StepProxy<Slice, SliceResult>,
    runId: number,
    lanes: number,
  ): Promise<boolean> {
    this.status.enter('processing');
    let done = false;
    const lane = async (index: number): Promise<void> => {
      let seconds = 1 + index * SECONDS_BETWEEN_REPORTS;
      do {
        const slice = await this.status.callLong(process, { runId, seconds });
        this.status.count(slice);
        done ||= slice.done;
        seconds = lanes * SECONDS_BETWEEN_REPORTS;
      } while (!done && !workflowInfo().continueAsNewSuggested);
    };
    const running = Array.from({ length: lanes }, (_, index) => lane(index));
    // No lane may still be at work when the workflow pauses or moves on.
    await Promise.allSettled(running);
    await Promise.all(running);
    return done;
  }

  /** A pause interrupts `work`, and a resume starts it over: every step picks up from what is committed. */
  private async unlessPaused<T>(runId: number, work: () => Promise<T>): Promise<T> {
    const { controls } = this;
    for (;;) {
      await this.holdWhilePaused(runId);
      if (controls.replacement) throw new CancelledFailure('A later start has come');
      const scope = new CancellationScope();
      controls.workScope = scope;
      try {
        return await scope.run(work);
      } catch (error) {
        if (controls.cancelled || !scope.consideredCancelled || faultyRun(error) !== undefined) throw error;
      }
    }
  }

  private async holdWhilePaused(runId: number): Promise<void> {
    const { controls } = this;
    while ((controls.paused || this.pauseRecorded) && !controls.replacement) {
      const paused = controls.paused === true;
      this.status.count(await this.status.call(shortSteps.recordPause, { runId, paused }));
      this.pauseRecorded = paused;
      if (paused) {
        this.status.enter('paused');
        await condition(() => !controls.paused || controls.replacement !== undefined);
      }
    }
  }

  private async finish(knownRunId: number | undefined): Promise<RunResult> {
    const claim = knownRunId === undefined ? await this.load(this.steps.claim) : { runId: knownRunId };
    if (!('runId' in claim)) return { status: claim.status };

    this.status.enter('finishing');
    const closing = { runId: claim.runId, cancelled: this.controls.cancelled };
    if (this.steps.report) await this.status.call(this.steps.report, closing);
    this.controls.dropRepeats();
    const finalized = await this.status.call(this.steps.finalize, closing);
    const { status, counts, errorCode, cancelled, notify } = finalized;
    this.status.count({ total: counts.total ?? 0, processed: counts.processed ?? 0 });
    this.status.enter('done');
    if (notify) await startWebhook(this.subject, claim.runId);

    if (errorCode)
      throw ApplicationFailure.nonRetryable(`${errorCode}: the job's row has the details`, errorCode);
    if (cancelled && this.controls.cancelled) throw new CancelledFailure('Cancelled');
    return { status, counts };
  }
}

function continueWith(input: RunInput): Promise<never> {
  return makeContinueAsNewFunc({ memo: workflowInfo().memo })(input);
}

/** A step that meets a fault stores it with the run, and names that run in its failure. */
function faultyRun(error: unknown): number | undefined {
  const cause = unwrapped(error);
  return cause instanceof ApplicationFailure ? (cause.details?.[0] as RunRef | undefined)?.runId : undefined;
}

function unwrapped(error: unknown): unknown {
  return error instanceof ActivityFailure && error.cause ? error.cause : error;
}
