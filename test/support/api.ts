// A caller of the API, for tests.
import { SignJWT } from 'jose';
import { freePort } from '../../dev/servers/index.js';
import { until } from '../../dev/site/processes.js';

const API_SECRET = 'a secret of at least thirty-two characters';

export const TIER_MAPPING = {
  uniqueKey: { field: 'mobile_no', csvColumn: 'Phone' },
  mappings: [{ csvColumn: 'Tier', target: 'custom.tier' }],
};

export async function apiSettings(settings = {}) {
  return { API_SECRET, API_PORT: String(await freePort()), ...settings };
}

export function inAnHour() {
  return Math.floor(Date.now() / 1000) + 3600;
}

export function sign(claims, { alg = 'HS256', secret = API_SECRET } = {}) {
  return new SignJWT(claims).setProtectedHeader({ alg }).sign(Buffer.from(secret));
}

export async function caller({ API_PORT }, account, claims = {}) {
  const base = `http://127.0.0.1:${API_PORT}/api/v1`;
  const authorization = `Bearer ${await sign({ account: account.id, exp: inAnHour(), ...claims })}`;

  /** An object goes as JSON, anything else as it is. */
  async function send(method, path, body?, headers = {}) {
    const isJson = body?.constructor === Object;
    const response = await fetch(base + path, {
      method,
      headers: { authorization, ...(isJson && { 'content-type': 'application/json' }), ...headers },
      body: isJson ? JSON.stringify(body) : body,
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const type = response.headers.get('content-type') ?? '';
    const parsed = type.includes('json') ? JSON.parse(bytes.toString()) : bytes.toString();
    return { status: response.status, headers: response.headers, type, body: parsed, bytes };
  }
  const get = (path) => send('GET', path);
  const post = (path, body?, headers?) => send('POST', path, body, headers);
  const upload = async (file, name = 'customers.csv') =>
    (await post('/uploads', file, { 'file-name': encodeURIComponent(name) })).body.id;
  const createJob = async (file, mapping = TIER_MAPPING) =>
    (await post('/jobs', { uploadId: await upload(file), ...mapping })).body.id;

  function when(path, test) {
    const look = async () => {
      const { body } = await get(path);
      return test(body) && body;
    };
    // Each look asks Temporal too, and so slows the job that it waits for.
    return until(`${path} to get there`, look, { everyMs: 250 });
  }

  /** Asks for a dry run, a start or an undo, and gives the job once that has ended. */
  async function finish(id, action, body?) {
    const answer = await post(`/jobs/${id}/${action}`, body);
    if (answer.status !== 202) throw new Error(JSON.stringify(answer.body));
    return when(`/jobs/${id}`, (job) => !job.progress && !job.queueUnknown && job.status !== 'processing');
  }
  return { base, authorization, send, get, post, upload, createJob, when, finish };
}
