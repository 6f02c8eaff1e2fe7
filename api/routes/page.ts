import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';

const FILES = [
  { url: '/', name: 'index.html', type: 'text/html' },
  { url: '/main.js', name: 'main.js', type: 'text/javascript' },
  { url: '/main.css', name: 'main.css', type: 'text/css' },
  { url: '/icon.svg', name: 'icon.svg', type: 'image/svg+xml' },
];

export async function pageRoutes(app: FastifyInstance): Promise<void> {
  for (const { url, name, type } of FILES) {
    app.get(url, { schema: { hide: true } }, async (_, reply) => {
      const body = await readFile(new URL(`../../page/${name}`, import.meta.url));
      return reply.type(`${type}; charset=utf-8`).send(body);
    });
  }
}
