import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REASONS } from '../../../vocabulary/faults.js';
import { en } from '../../../words/en/index.js';
import { publicCode } from '../../../words/index.js';

const ROOT = new URL('../../../', import.meta.url);
const filesIn = (folder) => readdirSync(new URL(folder, ROOT)).filter((name) => name !== 'index.ts');
const load = (path) => import(new URL(path, ROOT).pathname);

test('no part of the catalogue overrides a code of another', async () => {
  const core = filesIn('words/en').map(
    async (file) => (await load(`words/en/${file}`))[file.replace('.ts', '')],
  );
  const features = filesIn('features').map(async (name) =>
    Object.values(await load(`features/${name}/words/th.ts`)).at(0),
  );
  expect((await Promise.all(core)).flatMap(Object.keys).sort()).toEqual(Object.keys(en).sort());
  const codes = (await Promise.all([...core, ...features])).flatMap(Object.keys);
  expect(codes).toContain('later_job');
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test('every reason has words', () => {
  expect(Object.keys(en).map(publicCode)).toEqual(expect.arrayContaining([...REASONS]));
});
