// Every error as RFC 9457 describes it, with a `code` for programs.
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply } from 'fastify';
import { isResponseSerializationError } from 'fastify-type-provider-zod';
import { diagnose } from '../runtime/diagnose.js';
import { log } from '../runtime/log.js';
import { WrongCall } from '../vocabulary/faults.js';
import { type Language, type Message, message, publicCode, say } from '../words/index.js';
import { PROBLEM_TYPE, type Problem } from './schemas.js';

/** A WrongCall that is not listed gets 409, as the job's state forbids it. Such a JobError gets 422. */
const STATUSES: Record<string, number> = {
  invalid_input: 400,
  upload_incomplete: 400,
  unauthorized: 401,
  token_expired: 401,
  forbidden: 403,
  too_many_previews: 429,
  not_found: 404,
  job_not_found: 404,
  upload_not_found: 404,
  account_not_found: 404,
  file_not_found: 410,
  upload_too_large: 413,
  unsupported_media_type: 415,
};

/** For a feature's own codes. */
export function addStatuses(statuses: Record<string, number>): void {
  Object.assign(STATUSES, statuses);
}

/** Why Fastify refuses a request before any route sees it. */
const REFUSALS: Record<number, Message> = {
  413: message('body_too_large'),
  414: message('invalid_input.too_long'),
  415: message('unsupported_media_type'),
  431: message('invalid_input.too_long'),
};
const UNREADABLE = message('invalid_input.unreadable');

function problem(status: number, fault: Message, language: Language): Problem {
  const title = STATUS_CODES[status] ?? 'Error';
  return { title, status, code: publicCode(fault.code), detail: say(fault, language), fault };
}

function causeOf(error: Error & Partial<FastifyError>): [status: number, fault: Message] {
  if (error instanceof WrongCall) return [STATUSES[error.code] ?? 409, error.fault];
  const { statusCode = 500 } = error;
  if (statusCode < 500) return [statusCode, REFUSALS[statusCode] ?? UNREADABLE];
  const diagnosis = diagnose(error);
  if (diagnosis.kind === 'refusal') {
    const { code, fault } = diagnosis.error;
    return [diagnosis.server ? 503 : (STATUSES[code] ?? 422), fault];
  }
  return diagnosis.kind === 'defect' || isResponseSerializationError(error)
    ? [500, message('internal_error.request')]
    : [503, message('unavailable')];
}

export function sendProblem(
  error: Error,
  reply: FastifyReply,
  language: Language,
  more: Pick<Problem, 'fileName' | 'sheets'> = {},
): FastifyReply {
  const body = { ...problem(...causeOf(error), language), ...more };
  const callerLeft = error.name === 'AbortError' && reply.raw.destroyed;
  if (body.status >= 500 && !callerLeft) {
    log.error({ err: error, route: reply.request.routeOptions.url }, 'A request failed');
  }
  if (body.status === 401) reply.header('www-authenticate', 'Bearer');
  if (body.status === 429 || body.status === 503) reply.header('retry-after', '5');
  reply.removeHeader('content-disposition').header('content-language', language);
  return reply.code(body.status).type(PROBLEM_TYPE).send(JSON.stringify(body));
}

export function noSuchRoute(): never {
  throw new WrongCall('not_found');
}

/** For what Node refuses before it is a request, such as headers that are too long. */
export function refuseConnection(error: NodeJS.ErrnoException, socket: Socket, language: Language): void {
  const status = error.code === 'HPE_HEADER_OVERFLOW' ? 431 : 400;
  const body = JSON.stringify(problem(status, REFUSALS[status] ?? UNREADABLE, language));
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: ${PROBLEM_TYPE}`;
  if (socket.writable) socket.write(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  socket.destroy();
}
