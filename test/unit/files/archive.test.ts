import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { openArchive } from '../../../files/archive.js';
import { PREVIEW_BYTES } from '../../../files/limits.js';
import { previewTable } from '../../../files/preview.js';
import { openTable } from '../../../files/table.js';
import { withLocalCopy } from '../../../storage/local-copy.js';
import { PreviewCopies } from '../../../storage/preview-copies.js';
import { fileOf, row, windows874, workbookOf, workbookParts, zipOf } from './support.js';

const CSV = 'Phone,Tier\n081,ทอง\n';
const ROWS = row('Phone', 'Tier') + row('081', 'ทอง');
const MIB = 1024 ** 2;

const storageOf = (bytes) => ({ read: async () => Readable.from([Buffer.from(bytes)]) });
const copyOf = (bytes, use) => withLocalCopy(storageOf(bytes), { path: 'upload' }, use);

const importedFrom = (bytes) =>
  copyOf(bytes, async ({ file }) => {
    const cells = [];
    for await (const batch of (await openTable(file, ['Phone', 'Tier'], {})).batches)
      cells.push(...batch.map((row) => row.cells));
    return cells;
  });

async function previewOf(bytes, use) {
  const copies = new PreviewCopies(storageOf(bytes));
  return copies.use('upload', use).finally(() => copies.close());
}

/** Gives the zip's files names that yazl would not write. Each must keep its length. */
async function renamed(parts, names) {
  const zip = await zipOf(parts);
  for (const [from, to] of Object.entries(names)) {
    for (let at = zip.indexOf(from); at >= 0; at = zip.indexOf(from, at + 1)) Buffer.from(to).copy(zip, at);
  }
  return zip;
}

/** Changes the first file's entry in the zip's index. */
async function altered(change) {
  const zip = await zipOf({ 'a.csv': CSV });
  change(zip.subarray(zip.indexOf('PK\x01\x02')));
  return zip;
}

function fromFinder() {
  const zip = new ZipFile();
  zip.addEmptyDirectory('สมาชิก');
  for (const name of ['สมาชิก/.DS_Store', '__MACOSX/สมาชิก/._มีนาคม.csv']) zip.addBuffer(Buffer.alloc(9), name);
  zip.addBuffer(Buffer.from(CSV), 'สมาชิก/มีนาคม.csv');
  zip.end();
  return buffer(zip.outputStream);
}

it.each([
  ['a gzipped CSV', () => gzipSync(CSV)],
  ['a gzip of several members', () => Buffer.concat([gzipSync(CSV.slice(0, 7)), gzipSync(CSV.slice(7))])],
  ['a gzip that is padded with zeros', () => Buffer.concat([gzipSync(CSV), Buffer.alloc(200_000)])],
  ['a gzipped workbook', async () => gzipSync(await workbookOf(ROWS))],
  ['a zipped CSV', () => zipOf({ 'members.CSV': CSV })],
  ['a zipped file of any name', () => zipOf({ export: CSV }, { compress: false })],
  [
    'a zipped workbook beside its lock',
    async () => zipOf({ 'a.xlsx': await workbookOf(ROWS), '~$a.xlsx': 'x' }),
  ],
  ['a zipped CSV beside a note', () => zipOf({ 'readme.txt': 'Hello', 'a.csv': CSV })],
  ['a folder that macOS has zipped', fromFinder],
  ['a name in Windows-874', () => renamed({ 'xyz.csv': CSV, 'b.pdf': '' }, { xyz: windows874('ทอง') })],
  ['a name that begins with a slash', () => renamed({ 'xyz.csv': CSV }, { xyz: '/yz' })],
  [
    'a workbook, and not the one embedded in it',
    () => zipOf({ ...workbookParts({ sheets: [['name="A"', ROWS]] }), 'xl/embeddings/b.xlsx': 'x' }),
  ],
])('imports and previews %s', async (_, make) => {
  const bytes = await make();
  expect(await importedFrom(bytes)).toEqual([['081', 'ทอง']]);
  const { sample } = await previewOf(bytes, (file) => previewTable(file, {}));
  expect(sample).toEqual([{ number: 2, cells: ['081', 'ทอง'] }]);
});

it.each([
  ['two tables', () => zipOf({ 'a.csv': CSV, 'b/a.xlsx': '' }), 'holds 2 CSV or XLSX files'],
  ['two tables of one name', () => zipOf({ 'a.csv': CSV, 'A.csv': CSV }), 'holds 2 CSV or XLSX files'],
  ['an empty zip', () => zipOf({}), 'no CSV or XLSX'],
  ['a zip of pictures', () => zipOf({ 'a.png': '', 'b.png': '' }), 'no CSV or XLSX'],
  ['a zipped PDF', () => zipOf({ 'a.pdf': '%PDF-1.7' }), 'a PDF'],
  ['a zip in a zip', async () => zipOf({ 'a.zip': await zipOf({ 'a.csv': CSV }) }), 'an archive (.zip)'],
  ['a gzip in a gzip', () => gzipSync(gzipSync(CSV)), 'an archive (.gz)'],
  [
    'a document with a table in it',
    () => zipOf({ '_rels/.rels': '<a/>', 'word/document.xml': '', 'word/a.xlsx': '' }),
    'document',
  ],
  ['a password', () => altered((entry) => entry.writeUInt16LE(1, 8)), 'password'],
  ['an unknown compression', () => altered((entry) => entry.writeUInt16LE(14, 10)), 'damaged'],
  ['a wrong checksum', () => altered((entry) => entry.writeUInt32LE(1, 16)), 'damaged'],
  ['a file that outgrows its stated size', () => altered((entry) => entry.writeUInt32LE(5, 24)), 'damaged'],
  ['half a zip', async () => (await zipOf({ 'a.csv': CSV })).subarray(0, 60), 'incomplete'],
  ['a gzip without its end', () => gzipSync(CSV).subarray(0, -4), 'incomplete'],
])('refuses %s', async (_, make, words) => {
  await expect(importedFrom(await make())).rejects.toMatchObject({
    code: 'malformed_file',
    message: expect.stringContaining(words),
  });
});

it.each([
  ['zip', () => altered((entry) => entry.writeUInt32LE(2 ** 31 + 1, 24))],
  ['gzip', () => Buffer.concat(Array(129).fill(gzipSync(Buffer.alloc(16 * MIB))))],
])('refuses a %s past 2 GiB before it gives a byte', { timeout: 60_000 }, async (_, make) => {
  await expect(openArchive(fileOf(await make()))).rejects.toMatchObject({ code: 'file_too_large' });
});

it('knows a file again however it is packed, and keeps the stored bytes', async () => {
  const sha256 = createHash('sha256').update(CSV).digest('hex');
  for (const bytes of [Buffer.from(CSV), gzipSync(CSV), await zipOf({ 'a.csv': CSV })]) {
    const seen = await copyOf(bytes, async (copy) => [copy.sha256, await buffer(copy.stream())]);
    expect(seen).toEqual([sha256, bytes]);
  }
});

it('unpacks no more of a CSV than a preview looks at', { timeout: 60_000 }, async () => {
  const bytes = Buffer.concat(Array(6).fill(gzipSync(Buffer.alloc(16 * MIB, '081\n'))));
  const { size } = await previewOf(bytes, (file) => file.stat());
  expect(size).toBeGreaterThan(PREVIEW_BYTES);
  expect(size).toBeLessThanOrEqual(PREVIEW_BYTES + MIB);
});
