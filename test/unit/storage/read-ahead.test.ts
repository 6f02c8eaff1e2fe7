import { expect, test } from 'vitest';
import { readAhead } from '../../../storage/read-ahead.js';

const PIECES = Array.from({ length: 40 }, (_, index) => `แถว ${index}\n`);

/** A source, and a reader that is busy until the source has given `ahead` pieces. */
function race(ahead, { failsAt = -1, busyFails = false } = {}) {
  const seen = { given: 0, isClosed: false, givenAtRead: -1, text: '' };
  let free = () => {};
  const busy = new Promise((resolve, reject) => {
    free = busyFails ? () => reject(new Error('busy failed')) : resolve;
  });
  if (ahead === 0) free();
  async function* source() {
    try {
      for (const piece of PIECES) {
        if (seen.given === failsAt) throw new Error('source failed');
        if (++seen.given === ahead) free();
        yield piece;
      }
    } finally {
      seen.isClosed = true;
      free();
    }
  }
  const done = readAhead(source(), busy, async (pieces) => {
    seen.givenAtRead = seen.given;
    for await (const piece of pieces) seen.text += piece;
  });
  return { seen, done };
}

test.each([0, 1, 7, 23, 40, 100])(
  'every piece comes once and in order, with %d read ahead',
  async (ahead) => {
    const { seen, done } = race(ahead);
    await done;
    expect(seen).toMatchObject({ givenAtRead: Math.min(ahead, PIECES.length), text: PIECES.join('') });
  },
);

test.each([
  [{ failsAt: 3 }, 'source failed'],
  [{ failsAt: 11 }, 'source failed'],
  [{ failsAt: 39 }, 'source failed'],
  [{ busyFails: true }, 'busy failed'],
])('a failure comes through, and the source is closed: %j', async (failure, message) => {
  const { seen, done } = race(10, failure);
  await expect(done).rejects.toThrow(message);
  expect(seen.isClosed).toBe(true);
});
