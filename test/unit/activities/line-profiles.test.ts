import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '../../../dev/servers/index.js';
import { LineProfiles } from '../../../features/friend-import/steps/line-profiles.js';
import { listen } from '../../support/operator.js';
import { issueCertificates } from '../../support/tls-proxy.js';

test('a certificate that is not trusted is a refusal, and no outage', async () => {
  const folder = scratchDir('line');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  issueCertificates(folder);
  const [cert, key] = ['server.pem', 'server.key'].map((name) => readFileSync(join(folder, name)));
  const server = createServer({ cert, key });
  onTestFinished(() => void server.close());
  const baseURL = `https://127.0.0.1:${await listen(server)}`;

  const line = new LineProfiles('token', { baseURL, perSecond: 100 });
  await expect(line.ask(['U1'], new Map(), new AbortController().signal)).rejects.toMatchObject({
    code: 'line_untrusted',
  });
});
