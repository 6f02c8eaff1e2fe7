// Behind `npm run demo`, `start`, `test`, `test:full`, `test:faults` and `bench`.
// It has to run on a fresh clone, so it imports no package until it has installed them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
const TASKS = {
  demo: ['dev/demo.ts'],
  start: ['dev/demo.ts', '--stay'],
  test: [...VITEST, '--project=unit', '--project=main-job'],
  full: [...VITEST, '--project=integration', '--project=faults'],
  faults: [...VITEST, '--project=faults'],
  bench: ['dev/bench/main.ts'],
};

const [task, ...furtherArguments] = process.argv.slice(2);
if (!Object.hasOwn(TASKS, task)) {
  console.error(`Usage: node dev/launch.js ${Object.keys(TASKS).join('|')} [arguments]`);
  process.exit(2);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
endWithNpm();
if (!packagesAreCurrent()) {
  console.error('Installing packages with `npm ci`.');
  // Without scripts, or `prepare` would build as well.
  npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}
npm('run', '--silent', 'build');
await runHere(...TASKS[task], ...furtherArguments);

function packagesAreCurrent() {
  const installedLock = 'node_modules/.package-lock.json';
  if (!existsSync(installedLock)) return false;
  const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
  const installed = packagesIn(installedLock);
  return Object.entries(packagesIn('package-lock.json')).every(([path, wanted]) =>
    installed[path] ? installed[path].version === wanted.version : path === '' || wanted.optional,
  );
}

/** Its output goes to standard error, which leaves standard output to the task. */
function npm(...args) {
  const { status, error } = spawnSync('npm', [...args, '--no-update-notifier'], { stdio: ['ignore', 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** In this process, so that signals reach the task and its exit status is ours. */
async function runHere(script, ...args) {
  if (script.endsWith('.ts')) (await import('tsx/esm/api')).register();
  process.argv = [process.execPath, resolve(script), ...args];
  await import(pathToFileURL(resolve(script)).href);
}

/** A signal sent to npm stops at the shell between us, and would leave the servers up. */
function endWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 500).unref();
}
