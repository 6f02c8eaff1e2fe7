import { expect, test } from 'vitest';
import { finalStatus, jobStats, Tally } from '../../../rules/stats.js';

const error = { code: 'internal_error', message: 'It broke' };

test.each([
  [{ updated: 2, unchanged: 1 }, {}, 'success'],
  [{ unchanged: 3 }, {}, 'success'],
  [{ unchanged: 2, no_match: 1 }, {}, 'partial'],
  [{ too_long: 2, no_match: 1 }, {}, 'failed'],
  [{ updated: 1 }, { cancelled: true }, 'partial'],
  [{ unchanged: 2 }, { cancelled: true }, 'failed'],
  [{ updated: 1 }, { error }, 'partial'],
  [{}, { error }, 'failed'],
])('three rows with %j and %j end as %s', (counts, stop, status) => {
  const tally = new Tally();
  for (const [name, count] of Object.entries(counts)) tally.add(name, count);
  const stats = jobStats(3, tally, { cancelled: false, error: null, errorLogPath: null, ...stop });
  expect(finalStatus(stats, tally)).toBe(status);
});
