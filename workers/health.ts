import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WrongSetting } from '../runtime/errors.js';
import type { Settings } from '../runtime/settings.js';

const PATIENCE_MS = 3000;

/** With HEALTH_PORT: /healthz answers while the process lives, /readyz while it can work. Gives a way to stop. */
export async function serveHealth(
  { HEALTH_HOST, HEALTH_PORT }: Settings,
  isReady: () => Promise<boolean>,
): Promise<() => void> {
  if (!HEALTH_PORT) return () => {};
  const server = createServer(async ({ url }, response) => {
    const path = url?.split('?')[0];
    if (path !== '/healthz' && path !== '/readyz') return void response.writeHead(404).end();
    const ok =
      path === '/healthz' ||
      (await Promise.race([isReady().catch(() => false), sleep(PATIENCE_MS, false, { ref: false })]));
    response.writeHead(ok ? 200 : 503, { 'content-type': 'application/json' }).end(JSON.stringify({ ok }));
  });
  await once(server.listen(HEALTH_PORT, HEALTH_HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new WrongSetting(`HEALTH_HOST and HEALTH_PORT cannot be listened on (${error.code})`);
  });
  return () => server.close().closeAllConnections();
}
