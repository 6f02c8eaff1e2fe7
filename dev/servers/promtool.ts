import { findOrInstall } from './programs.js';

/** Prometheus's checker of alert rules. Its server comes in the same package, and is never started. */
export function findPromtool(): Promise<string> {
  return findOrInstall({ name: 'promtool', apt: ['prometheus'], conda: 'prometheus', brew: 'prometheus' });
}
