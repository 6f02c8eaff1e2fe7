import { openScratchFile, scratchFailed } from './scratch-file.js';

/** Of the pieces that waited, this many go out for each new one, so that the source works on meanwhile. */
const CATCH_UP = 5;
/** With this much waiting, the source waits too. */
const MOST_BYTES_AHEAD = 256 * 1024 ** 2;

/** Goes on with `source` while its reader is `busy`, into a scratch file. Then `read` gets all its pieces, in order. */
export async function readAhead(
  source: AsyncGenerator<string>,
  busy: Promise<unknown>,
  read: (pieces: AsyncIterable<string | Buffer>) => Promise<void>,
  mostBytes = MOST_BYTES_AHEAD,
): Promise<void> {
  let isBusy = true;
  void Promise.allSettled([busy]).then(() => {
    isBusy = false;
  });
  const file = await openScratchFile();
  const lengths: number[] = [];

  async function keepNext(): Promise<boolean> {
    const { done, value } = await source.next();
    if (done) return false;
    const bytes = Buffer.from(value);
    await file.appendFile(bytes).catch(scratchFailed);
    lengths.push(bytes.length);
    return true;
  }

  async function keepWhileBusy(): Promise<void> {
    for (let bytes = 0; isBusy && bytes < mostBytes && (await keepNext()); ) bytes += lengths.at(-1) ?? 0;
  }

  async function* all(): AsyncGenerator<string | Buffer> {
    await keeping;
    for (let position = 0; lengths.length > 0; ) {
      const length = lengths.splice(0, CATCH_UP).reduce((sum, bytes) => sum + bytes);
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
      if (bytesRead < length) throw new RangeError('The scratch file is cut short');
      position += length;
      yield buffer;
      if (lengths.length > 0) await keepNext();
    }
    yield* source;
  }

  const keeping = keepWhileBusy();
  try {
    // The reader begins without waiting for a slow piece, as Postgres ends a transaction that stays idle.
    await Promise.race([busy, keeping]);
    await busy;
    await read(all());
  } finally {
    await Promise.allSettled([keeping]);
    await source.return(undefined);
    await file.close();
  }
}
