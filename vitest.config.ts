import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Vitest starts with the largest files. These go before them, so that no long one is left to run alone at the end. */
const FIRST = [
  // The first keeps Temporal busy for minutes, and the others hardly need it.
  ...['cases', 'doctor', 'api-uploads', 'migrate', 'package', 'settings'].map(
    (name) => `integration/${name}`,
  ),
  // It is long for its size.
  'integration/upgrade/upgrade',
  // The first waits for minutes, and leaves the cores to the others.
  ...['restarts', 'cms', 'workflows', 'every-step'].map((name) => `faults/${name}`),
];

class Sequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const first = FIRST.flatMap((name) => files.filter((file) => file.moduleId.endsWith(`/${name}.test.ts`)));
    return [...new Set([...first, ...(await super.sort(files))])];
  }
}

/** The tests of one folder, on real servers of their own. */
function onServers(name: string, groupOrder: number, timeout: number) {
  return {
    test: {
      name,
      include: [`test/${name}/**/*.test.ts`],
      globalSetup: 'test/support/global-setup.ts',
      maxWorkers: 2,
      testTimeout: timeout,
      hookTimeout: timeout,
      sequence: { groupOrder },
    },
  };
}

export default defineConfig({
  test: {
    sequence: { sequencer: Sequencer },
    // `npm test` runs the first two, and `npm run test:full` the others.
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/unit/**/*.test.ts'],
          setupFiles: 'test/support/feature-words.ts',
          maxWorkers: '100%',
          testTimeout: 60_000,
        },
      },
      onServers('main-job', 1, 120_000),
      onServers('integration', 2, 120_000),
      onServers('faults', 3, 300_000),
    ],
  },
});
