import { randomBytes } from 'node:crypto';
import { mintToken } from '../../api/tokens.js';
import { freePort } from '../servers/ports.js';
import type { Trial } from './trial.js';
import { BIG_ACCOUNT } from './workload.js';

/** A GET without a body, else a POST of JSON or of a file's bytes. Throws unless it succeeds. */
export type Call = <Answer>(path: string, body?: object) => Promise<Answer>;

/** Starts friendmap with its API, and without upkeep, which would get in the way of what is timed. */
export async function startWithApi(trial: Trial): Promise<Call> {
  const { site } = trial;
  const settings = { API_SECRET: randomBytes(20).toString('hex'), API_PORT: String(await freePort()) };
  await Promise.all([trial.startFriendmap(), site.start('api', settings)]);
  await site.client.temporal.schedule.getHandle(`${site.client.taskQueue}-upkeep`).pause();
  const token = await mintToken(Buffer.from(settings.API_SECRET), BIG_ACCOUNT, 7200);

  return async <Answer>(path: string, body?: object): Promise<Answer> => {
    const isFile = body instanceof Buffer;
    const response = await fetch(`http://127.0.0.1:${settings.API_PORT}/api/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${token}`,
        ...(isFile ? { 'file-name': 'members.csv' } : body && { 'content-type': 'application/json' }),
      },
      body: isFile ? body : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return response.json() as Promise<Answer>;
  };
}
