import { expect, test } from 'vitest';
import { retryAfterMs } from '../../../activities/retry-after.js';

test.each([
  ['120', 120_000],
  ['0', 1000],
  ['99999999999999999999', 3_600_000],
  ['Fri, 15 Mar 2024 10:05:00 GMT', 300_000],
  ['Friday, 15-Mar-24 10:05:00 GMT', 300_000],
  ['Fri Mar 15 10:05:00 2024', 300_000],
  ['Fri, 15 Mar 2024 09:00:00 GMT', 1000],
  ['Sat, 15 Mar 2025 10:05:00 GMT', 3_600_000],
  ['-5', undefined],
  ['1.5', undefined],
  ['soon', undefined],
  ['', undefined],
  [null, undefined],
])('Retry-After: %j means %s ms', (header, ms) => {
  expect(retryAfterMs(header, Date.parse('2024-03-15T10:00:00Z'))).toBe(ms);
});
