// What a run's workflow can be told and asked. Other programs rely on the names.
import type { QueryDefinition, SignalDefinition } from '@temporalio/common';
import type { Progress, RunInput } from './runs.js';

// As defineSignal and defineQuery make them, which would load the workflow runtime into the client.
export const pauseSignal = { type: 'signal', name: 'pause' } as SignalDefinition;
export const resumeSignal = { type: 'signal', name: 'resume' } as SignalDefinition;
/** Tells a waiting workflow to look whether its account's turn has come. */
export const wakeSignal = { type: 'signal', name: 'wake' } as SignalDefinition;
/** Gives a workflow the input of a later start. */
export const askSignal = { type: 'signal', name: 'ask' } as SignalDefinition<[RunInput]>;
export const progressQuery = { type: 'query', name: 'progress' } as QueryDefinition<Progress>;
