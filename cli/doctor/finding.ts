import { setTimeout as sleep } from 'node:timers/promises';
import type { Services } from '../../runtime/services.js';

/** How long one server may take to answer. */
export const PATIENCE_MS = 10_000;

export interface Finding {
  /** Only a failure makes `friendmap doctor` fail. */
  level: 'ok' | 'remark' | 'failure';
  message: string;
  cure?: string;
}

export function ok(message: string): Finding {
  return { level: 'ok', message };
}

export function remark(message: string, cure?: string): Finding {
  return { level: 'remark', message, cure };
}

export function failure(message: string, cure: string): Finding {
  return { level: 'failure', message, cure };
}

/** One heading of the doctor's report. */
export interface DoctorSection {
  name: string;
  /** What to check if it gets no answer. */
  settings: string;
  examine(services: Services, signal: AbortSignal): Promise<Finding[]>;
}

/** For a feature's look at Postgres. It finds nothing if that fails, as the cause is told under Postgres's own name. */
export function unlessPostgresFails<Found>(look: () => Promise<Found[]>): Promise<Found[]> {
  return Promise.race([
    Promise.resolve()
      .then(look)
      .catch(() => []),
    sleep(PATIENCE_MS / 2, [], { ref: false }),
  ]);
}

const LISTED = 10;

export function someOf(ids: number[]): string {
  const more = ids.length > LISTED ? ` and ${ids.length - LISTED} more` : '';
  return `${ids.slice(0, LISTED).join(', ')}${more}`;
}
