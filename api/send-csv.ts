import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

export function sendCsv(
  reply: FastifyReply,
  fileName: string,
  csv: Readable | AsyncIterable<string>,
): FastifyReply {
  return reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="${fileName}"`)
    .send(csv instanceof Readable ? csv : Readable.from(csv, { objectMode: false }));
}
