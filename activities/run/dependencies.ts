import type { Services } from '../../runtime/services.js';
import type { Slots } from './slots.js';

export interface Dependencies extends Pick<Services, 'db' | 'storage' | 'client' | 'settings'> {
  /** Aborts when the worker begins to shut down. */
  stopping: AbortSignal;
  /** Those of the task queue that the step came from. */
  slots: Slots;
}
