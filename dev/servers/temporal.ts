import { join } from 'node:path';
import { freshFolder } from './folders.js';
import { freePort, LOOPBACK } from './ports.js';
import { httpOk } from './process.js';
import { findOrInstall, type Program } from './programs.js';
import { type Server, startServer } from './server.js';

const ARCH = process.arch === 'x64' ? 'amd64' : process.arch;

const TEMPORAL: Program = {
  name: 'temporal',
  conda: 'temporalio-cli',
  emulable: true,
  archiveUrl: `https://temporal.download/cli/archive/latest?platform=${process.platform}&arch=${ARCH}`,
  brew: 'temporal',
};

/** Temporal's dev server. Each value of `dynamicConfig` is JSON. */
export async function startTemporal(
  dir: string,
  options: { dynamicConfig?: Record<string, string> } = {},
): Promise<Server<{ TEMPORAL_ADDRESS: string }> & { uiUrl: string }> {
  const temporal = await findOrInstall(TEMPORAL);
  const [port, uiPort] = [await freePort(), await freePort()];
  const uiUrl = `http://${LOOPBACK}:${uiPort}`;
  const home = freshFolder(dir, 'temporal');
  const dynamicConfig = {
    'frontend.enableServerVersionCheck': 'false',
    // On one small server, partitions only add work.
    'matching.numTaskqueueReadPartitions': '1',
    'matching.numTaskqueueWritePartitions': '1',
    ...options.dynamicConfig,
  };
  const env = { TEMPORAL_ADDRESS: `${LOOPBACK}:${port}` };
  const server = await startServer(port, env, {
    name: 'Temporal',
    command: [
      temporal,
      'server',
      'start-dev',
      `--ip=${LOOPBACK}`,
      `--port=${port}`,
      `--ui-port=${uiPort}`,
      '--db-filename=temporal.db',
      // Fast, and still safe when the process is killed.
      '--sqlite-pragma=journal_mode=WAL',
      '--sqlite-pragma=synchronous=NORMAL',
      '--log-level=error',
      ...Object.entries(dynamicConfig).map(([key, value]) => `--dynamic-config-value=${key}=${value}`),
    ],
    // Collecting garbage less often matters where it is emulated.
    env: { HOME: home, GOGC: '400' },
    cwd: home,
    logFile: join(dir, 'temporal.log'),
    // A graceful stop waits for the workers' long polls.
    stopSignal: 'KILL',
    // The Web UI asks the server, so one answer vouches for both.
    probe: () => httpOk(`${uiUrl}/api/v1/namespaces/default/workflows`),
  });
  return { ...server, uiUrl };
}
