// Earlier releases, built from this repository's history and run with today's packages.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';
import { freshFolder, LOCAL_DIR } from '../../dev/servers/folders.js';

/** Every release that one can upgrade from. `notes` are what its error log writes for a re-import to know. */
export const RELEASES = [
  {
    version: '0.1.0',
    commit: '658c4a8',
    notes: ['dates with the month first', 'for a decimal comma', 'ended after column 2', '[extra cell]'],
  },
  { version: '0.2.0', commit: '1c0f5df', notes: [' h=', ' l=2', '[>>]'] },
];

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const BUILDS = join(LOCAL_DIR, 'releases');
const NOT_IN_A_WORKER = /^(test|dev|docs|examples|(api\/)?page)\//;

/** Gives the path of the release's `friendmap`, which is built once and then kept. */
export async function buildRelease({ version, commit }) {
  const home = join(BUILDS, commit);
  if (!existsSync(home)) {
    const source = checkOut(version, commit);
    const draft = freshFolder(BUILDS, 'draft');
    await compile(source, draft);
    await rm(source, { recursive: true });
    // Last, so that a build that was cut short is never taken for a whole one.
    await rename(draft, home);
  }
  return join(home, 'dist/cli/main.js');
}

function checkOut(version, commit) {
  const archive = spawnSync('git', ['archive', commit], { cwd: REPOSITORY, maxBuffer: 1 << 30 });
  if (archive.status !== 0) {
    throw new Error(
      `The upgrade test builds release ${version} from commit ${commit}, which git cannot find here. ` +
        `In a shallow clone, run "git fetch --unshallow". (${archive.error ?? archive.stderr})`,
    );
  }
  const source = freshFolder(BUILDS, 'source');
  execFileSync('tar', ['-x', '-C', source], { input: archive.stdout });
  return source;
}

async function compile(source, home) {
  const dist = join(home, 'dist');
  const files = (await readdir(source, { recursive: true })).filter(
    (file) => file.includes('/') && !NOT_IN_A_WORKER.test(file),
  );
  await build({
    entryPoints: files.filter((file) => file.endsWith('.ts')).map((file) => join(source, file)),
    outbase: source,
    outdir: dist,
    format: 'esm',
    target: 'node20',
    logLevel: 'error',
  });
  for (const file of files) if (file.endsWith('.sql')) await cp(join(source, file), join(dist, file));
  await cp(join(source, 'package.json'), join(home, 'package.json'));
  const { code } = await bundleWorkflowCode({
    workflowsPath: join(dist, 'workflows/index.js'),
    logger: new DefaultLogger('WARN'),
  });
  await writeFile(join(dist, 'workflow-bundle.js'), code);
}
