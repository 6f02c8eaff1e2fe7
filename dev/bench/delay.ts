import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Puts a server further away: gives its URL through a proxy that holds everything back by `ms`, each way. */
export async function delayed(url: string, ms: number): Promise<{ url: string; close(): void }> {
  const { hostname: host, port } = new URL(url);
  const pass = (from: Socket, to: Socket): void => {
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), ms));
    from.on('error', () => {}).on('close', () => setTimeout(() => to.end(), ms));
  };
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host, port: Number(port), noDelay: true });
    pass(client, upstream);
    pass(upstream, client);
  });
  await once(server.listen(0, host), 'listening');
  const far = Object.assign(new URL(url), { port: String((server.address() as AddressInfo).port) });
  return { url: far.href, close: () => void server.close() };
}
