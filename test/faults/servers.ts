import { rm } from 'node:fs/promises';
import { afterAll, beforeAll, inject, vi } from 'vitest';
import { scratchDir, startPostgres, startRabbitMq, startS3, startTemporal } from '../../dev/servers/index.js';
import { startProxy } from '../support/proxy.js';

/** With this, a workflow is told to continue as new after a few activities. */
export const SHORT_HISTORIES = { 'limit.historyCount.suggestContinueAsNew': '35' };

async function startServers(dynamicConfig = {}) {
  const dir = scratchDir('faults');
  const all = await Promise.all([
    startPostgres(dir),
    startTemporal(dir, { dynamicConfig }),
    startRabbitMq(dir),
    startS3(dir),
  ]);
  const [postgres, temporal, rabbit, s3] = all;
  async function stop() {
    await Promise.all(all.map((server) => server.stop()));
    await rm(dir, { recursive: true });
  }
  return { postgres, temporal, rabbit, s3, env: Object.assign({}, ...all.map(({ env }) => env)), stop };
}

/** More tests at once would overload a Temporal dev server on a small machine. */
const A_FEW_AT_A_TIME = { maxConcurrency: 3 };

/** The servers of the whole suite, for a test file that neither restarts nor configures one. */
export function useSharedServers() {
  vi.setConfig(A_FEW_AT_A_TIME);
  return { env: inject('servers') };
}

/** Servers of the test file's own, which it may restart. Use the result inside tests only. */
export function useServers(dynamicConfig = {}) {
  vi.setConfig(A_FEW_AT_A_TIME);
  const servers = {};
  beforeAll(async () => void Object.assign(servers, await startServers(dynamicConfig)));
  afterAll(() => servers.stop?.());
  return servers;
}

/** A proxy for the server that `setting` names. A process that is started with its `env` goes through it. */
export async function proxyFor({ onTestFinished }, site, setting) {
  const proxy = await startProxy(site.env[setting]);
  onTestFinished(proxy.close);
  return { ...proxy, env: { [setting]: proxy.address } };
}
