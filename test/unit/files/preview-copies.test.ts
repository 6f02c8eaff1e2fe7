import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { readRange } from '../../../files/bytes.js';
import { PreviewCopies } from '../../../storage/preview-copies.js';

const textOf = async (file) => (await readRange(file, 0, 99)).toString();

function copiesOf(failures = 0) {
  const downloads = [];
  const read = async (path) => {
    if (downloads.push(path) <= failures) throw new Error('outage');
    return Readable.from([Buffer.from(path)]);
  };
  return { copies: new PreviewCopies({ read }), downloads };
}

it('downloads once, and again only after a failure', async () => {
  const { copies, downloads } = copiesOf(1);
  await expect(copies.use('a', textOf)).rejects.toThrow('outage');
  expect(await Promise.all([copies.use('a', textOf), copies.use('a', textOf)])).toEqual(['a', 'a']);
  expect(downloads).toEqual(['a', 'a']);
  copies.close();
});

it('closes a copy that others have pushed out only when its reader is done', async () => {
  const { copies } = copiesOf();
  const file = await copies.use('a', async (file) => {
    for (const path of 'bcdef') await copies.use(path, textOf);
    expect(await textOf(file)).toBe('a');
    return file;
  });
  await expect(textOf(file)).rejects.toMatchObject({ code: 'EBADF' });
  copies.close();
});
