import type { Problem as Refusal } from '../api/schemas.js';
import { type Message, message, publicCode } from '../words/index.js';
import { currentToken, signOut } from './session.js';

/** Relative, so that the page works under any path prefix. */
const BASE = 'api/v1/';
const MAX_UPLOAD_BYTES = 2 * 1024 ** 3;

export class Problem extends Error {
  readonly code: string;

  constructor(
    readonly fault: Message,
    readonly about: Pick<Refusal, 'fileName' | 'sheets'> = {},
  ) {
    super(fault.code);
    this.code = publicCode(fault.code);
  }
}

export function asProblem(error: unknown): Problem {
  return error instanceof Problem ? error : new Problem(message('unavailable'));
}

/** A proxy may have answered in the API's place. */
function refusal(token: string, status: number, body: Partial<Refusal> | null): Problem {
  if (status === 401) signOut(token, body?.code === 'token_expired' ? 'expired' : 'broken');
  return new Problem(body?.fault ?? message(status === 413 ? 'upload_too_large' : 'unavailable'), {
    ...body,
  });
}

function headersFor(token: string): Record<string, string> {
  return { authorization: `Bearer ${token}`, 'accept-language': document.documentElement.lang };
}

async function call(path: string, body?: object): Promise<Response> {
  const token = currentToken();
  const response = await fetch(BASE + path, {
    method: body ? 'POST' : 'GET',
    headers: { ...headersFor(token), ...(body && { 'content-type': 'application/json' }) },
    body: body && JSON.stringify(body),
  });
  if (response.ok) return response;
  throw refusal(token, response.status, await response.json().catch(() => null));
}

type Query = Record<string, string | number | undefined>;

function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export async function get<T>(path: string, query: Query = {}): Promise<T> {
  return (await call(withQuery(path, query))).json();
}

export async function post<T>(path: string, body: object = {}): Promise<T> {
  return (await call(path, body)).json();
}

/** A plain link could not carry the token. `name` gets the ending that the server gives the file. */
export async function download(path: string, name: string, query: Query = {}, body?: object): Promise<void> {
  const answer = await call(withQuery(path, query), body);
  const [, ending = ''] = /(\.\w+)"$/.exec(answer.headers.get('content-disposition') ?? '') ?? [];
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement('a'), { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives the upload's id. `fetch` would not report how much is sent. */
export function upload(
  file: File,
  onProgress?: (share: number) => void,
  signal?: AbortSignal,
): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES) return reject(new Problem(message('upload_too_large')));
    const token = currentToken();
    const request = new XMLHttpRequest();
    request.open('POST', `${BASE}uploads`);
    request.responseType = 'json';
    const ofFile = { 'content-type': 'application/octet-stream', 'file-name': encodeURIComponent(file.name) };
    for (const header of Object.entries({ ...headersFor(token), ...ofFile }))
      request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / (total || 1));
    request.onerror = () => reject(new Problem(message('upload_incomplete')));
    request.onload = () =>
      request.status === 201
        ? resolve(request.response.id)
        : reject(refusal(token, request.status, request.response));
    signal?.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
