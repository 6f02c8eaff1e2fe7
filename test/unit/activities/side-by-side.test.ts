import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sideBySide } from '../../../activities/upkeep/side-by-side.js';

test('gives each count by its name', async () => {
  const tasks = Object.entries({ restarted: async (n) => n, purged: async (n) => 2 * n });
  expect(await sideBySide(tasks, 3)).toEqual({ restarted: 3, purged: 6 });
});

test('fails only once the other tasks have finished', async () => {
  let purged = false;
  const tasks = Object.entries({
    restarted: () => Promise.reject(new Error('Temporal is slow')),
    async purged() {
      await nextTurn();
      purged = true;
    },
  });
  await expect(sideBySide(tasks, 0)).rejects.toThrow('Temporal is slow');
  expect(purged).toBe(true);
});
