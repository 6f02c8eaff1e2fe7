import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { readAhead } from '../../../storage/read-ahead.js';

const PIECES = Array.from({ length: 40 }, (_, index) => `แถว ${index}\n`);

function deferred() {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
}

/** A source, and a reader that is busy until the source has given `ahead` pieces. */
function race(ahead, { failsAt = -1, busyFails = false } = {}) {
  const seen = { given: 0, isClosed: false, givenAtRead: -1, text: '' };
  const { promise: busy, resolve, reject } = deferred();
  const free = busyFails ? () => reject(new Error('busy failed')) : resolve;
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
    seen.text = await textOf(pieces);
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

async function textOf(pieces) {
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

test('the reader begins while a piece is still on its way', async () => {
  const [busy, piece] = [deferred(), deferred()];
  async function* source() {
    yield 'first ';
    busy.resolve();
    yield await piece.promise;
    yield 'last';
  }
  let text = '';
  await readAhead(source(), busy.promise, async (pieces) => {
    piece.resolve('slow ');
    text = await textOf(pieces);
  });
  expect(text).toBe('first slow last');
});

test('the source waits once the limit is reached', async () => {
  const busy = deferred();
  const seen = { given: 0, givenAtRead: 0, text: '' };
  async function* source() {
    for (const digit of '0123456789') {
      if (++seen.given === 3) void sleep(200).then(busy.resolve);
      yield digit;
    }
  }
  async function read(pieces) {
    seen.givenAtRead = seen.given;
    seen.text = await textOf(pieces);
  }
  await readAhead(source(), busy.promise, read, 3);
  expect(seen).toMatchObject({ givenAtRead: 3, text: '0123456789' });
});
