import { WrongSetting } from '../runtime/errors.js';
import { collectGarbageSooner } from '../runtime/heap.js';
import { log } from '../runtime/log.js';
import type { Services } from '../runtime/services.js';
import { untilAborted } from '../runtime/shutdown.js';
import type { AppOptions } from './app.js';
import { createApp } from './app.js';

const GRACE_MS = 10_000;
const IDLE_SWEEP_MS = 100;

/** Serves until `stopping` aborts, then lets the requests in hand finish. */
export async function runApi(services: Services, options: AppOptions, stopping: AbortSignal): Promise<void> {
  const { API_HOST: host, API_PORT: port } = services.settings;
  collectGarbageSooner();
  const app = await createApp(services, options);
  await app.ready();
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw new WrongSetting(`API_HOST and API_PORT cannot be listened on (${error.code})`);
  });
  log.info({ host, port }, 'API ready');

  await untilAborted(stopping);
  // A kept-alive connection would stay open after its last answer.
  const sweep = setInterval(() => app.server.closeIdleConnections(), IDLE_SWEEP_MS);
  const cutOff = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}
