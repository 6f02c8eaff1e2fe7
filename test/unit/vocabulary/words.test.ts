import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REASONS } from '../../../vocabulary/faults.js';
import { en } from '../../../words/en/index.js';
import { publicCode } from '../../../words/index.js';

test('no part of the catalogue overrides a code of another', async () => {
  const files = readdirSync(new URL('../../../words/en', import.meta.url)).filter(
    (file) => file !== 'index.ts',
  );
  const parts = await Promise.all(
    files
      .map((file) => file.replace('.ts', ''))
      .map(async (name) => (await import(`../../../words/en/${name}.ts`))[name]),
  );
  expect(parts.flatMap(Object.keys).sort()).toEqual(Object.keys(en).sort());
});

test('every reason has words', () => {
  expect(Object.keys(en).map(publicCode)).toEqual(expect.arrayContaining([...REASONS]));
});
