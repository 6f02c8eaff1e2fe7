// Every error as RFC 9457 describes it, with a `code` for programs.
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { isResponseSerializationError } from 'fastify-type-provider-zod';
import { looksLikeDefect } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { JobError, WrongCall } from '../vocabulary/faults.js';

export const PROBLEM_TYPE = 'application/problem+json';
const LISTED_ISSUES = 5;
const LONGEST_DETAIL = 2000;

interface Problem {
  title: string;
  status: number;
  code: string;
  detail: string;
}

/** Any other wrong call conflicts with the job's state, and any other job error lies in the file or mapping. */
const STATUSES: Record<string, number> = {
  invalid_input: 400,
  upload_incomplete: 400,
  unauthorized: 401,
  token_expired: 401,
  not_found: 404,
  job_not_found: 404,
  upload_not_found: 404,
  account_not_found: 404,
  file_not_found: 410,
  upload_too_large: 413,
  unsupported_media_type: 415,
};

const FASTIFY_CODES: Record<number, string> = { 413: 'body_too_large', 415: 'unsupported_media_type' };

function problem(status: number, code: string, detail: string): Problem {
  return { title: STATUS_CODES[status] ?? 'Error', status, code, detail: detail.slice(0, LONGEST_DETAIL) };
}

function problemOf(error: Error & Partial<FastifyError>): Problem {
  const { code = '', message, statusCode = 500, validation, validationContext } = error;
  if (error instanceof WrongCall) return problem(STATUSES[code] ?? 409, code, message);
  if (error instanceof JobError) return problem(STATUSES[code] ?? 422, code, message);
  if (validation) {
    const issues = validation.map((issue) => `${validationContext}${issue.instancePath}: ${issue.message}`);
    return problem(400, 'invalid_input', issues.slice(0, LISTED_ISSUES).join('; '));
  }
  if (statusCode < 500) return problem(statusCode, FASTIFY_CODES[statusCode] ?? 'invalid_input', message);
  return isResponseSerializationError(error) || looksLikeDefect(error)
    ? problem(500, 'internal_error', 'That did not work. "friendmap doctor" checks the installation.')
    : problem(503, 'unavailable', 'Postgres, Temporal or the storage does not answer. Try again shortly.');
}

export function sendProblem(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const body = problemOf(error);
  if (body.status >= 500) log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
  if (body.status === 401) reply.header('www-authenticate', 'Bearer');
  if (body.status === 503) reply.header('retry-after', '5');
  reply.removeHeader('content-disposition').code(body.status).type(PROBLEM_TYPE).send(JSON.stringify(body));
}

export function noSuchRoute(): never {
  throw new WrongCall('not_found', 'There is no such route. /api/v1/openapi.json lists them.');
}

/** For what Node refuses before it is a request, such as headers that are too long. */
export function refuseConnection(error: NodeJS.ErrnoException, socket: Socket): void {
  const status = error.code === 'HPE_HEADER_OVERFLOW' ? 431 : 400;
  const body = JSON.stringify(problem(status, 'invalid_input', 'The request cannot be read as HTTP.'));
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: ${PROBLEM_TYPE}`;
  if (socket.writable) socket.write(`${head}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  socket.destroy();
}
