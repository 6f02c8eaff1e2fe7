import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Vitest starts with the largest files. These go before them, so that no long one is left to run alone at the end. */
const FIRST = [
  // The first keeps Temporal busy for minutes, and the others hardly need it.
  ...['cases', 'doctor', 'api-uploads', 'migrate', 'package', 'settings'].map(
    (name) => `integration/${name}`,
  ),
  // The first waits for minutes, and leaves the cores to the others.
  ...['restarts', 'cms', 'workflows', 'every-step'].map((name) => `faults/${name}`),
];

class Sequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const first = FIRST.flatMap((name) => files.filter((file) => file.moduleId.endsWith(`/${name}.test.ts`)));
    return [...new Set([...first, ...(await super.sort(files))])];
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: Sequencer },
    projects: [
      {
        test: { name: 'unit', include: ['test/unit/**/*.test.ts'], maxWorkers: '100%', testTimeout: 60_000 },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          globalSetup: 'test/support/global-setup.ts',
          maxWorkers: 2,
          testTimeout: 120_000,
          hookTimeout: 120_000,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          name: 'faults',
          include: ['test/faults/**/*.test.ts'],
          globalSetup: 'test/support/global-setup.ts',
          maxWorkers: 2,
          testTimeout: 300_000,
          hookTimeout: 300_000,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
