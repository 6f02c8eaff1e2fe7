import { useRef } from 'preact/hooks';
import type { Progress } from './types.js';

const WINDOW_MS = 30_000;
const LEAST_MS = 1000;
const ROUNDED_TO = 5;

/** Seconds, at the recent pace. Undefined until there is one; a pause starts the measure anew. */
export function useTimeLeft({ phase, total, processed }: Progress): number | undefined {
  const seen = useRef<{ at: number; processed: number }[]>([]);
  const now = performance.now();
  const recent = seen.current.filter(({ at }) => now - at < WINDOW_MS);
  seen.current = phase === 'processing' ? [...recent, { at: now, processed }] : [];
  const [first] = seen.current;
  if (!first || now - first.at < LEAST_MS || processed <= first.processed) return undefined;
  const seconds = (((total - processed) / (processed - first.processed)) * (now - first.at)) / 1000;
  return Math.max(1, Math.ceil(seconds / ROUNDED_TO)) * ROUNDED_TO;
}
