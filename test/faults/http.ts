import { once } from 'node:events';
import { createServer } from 'node:http';

/** Answers every request with a LINE profile, which also satisfies a webhook. Notes each path's last part. */
export async function startAnswering({ onTestFinished }, { hang = false } = {}) {
  const asked = [];
  const server = createServer((request, response) => {
    const userId = request.url.split('/').at(-1);
    asked.push(userId);
    if (hang) return;
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ userId, displayName: 'Mali' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}
