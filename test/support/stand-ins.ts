// The only two servers that tests do not run for real.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

function useServer(answer) {
  const server = createServer(async (request, response) => {
    const { status, body = {}, headers } = await answer(request, await text(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  afterAll(() => server.close().closeAllConnections());
  return once(server.listen(0, '127.0.0.1'), 'listening').then(
    () => `http://127.0.0.1:${server.address().port}`,
  );
}

export function profileOf(userId) {
  const pictureUrl = `https://pictures.example/${userId}`;
  return { userId, displayName: `น้อง ${userId.slice(-4)}`, pictureUrl, statusMessage: 'Hi', language: 'th' };
}

/** LINE's profile call. `channel(token, statusFor)` adds a channel, and gives the list of its requests. */
export function useLine() {
  const channels = new Map();
  const url = useServer(async ({ url, headers }) => {
    const userId = /^\/v2\/bot\/profile\/(.+)$/.exec(url)?.[1];
    const channel = channels.get(headers.authorization);
    if (!channel) return { status: 401, body: { message: 'Authentication failed' } };
    channel.asked.push({ userId, at: performance.now() });
    const status = await channel.statusFor(userId);
    return { status, body: status === 200 ? profileOf(userId) : { message: 'No' } };
  });
  function channel(token, statusFor = () => 200) {
    const asked = [];
    channels.set(`Bearer ${token}`, { asked, statusFor });
    return asked;
  }
  return { url, channel };
}

export const WEBHOOK_SECRET = `whsec_${btoa('a secret of thirty-two bytes....')}`;

/** A webhook's receiver, which answers with its `status` and `headers`. */
export function useReceiver() {
  const receiver = {
    status: 204,
    posts: [],
    url: useServer(({ headers }, body) => {
      receiver.posts.push({ headers, body, event: JSON.parse(body), status: receiver.status });
      return { status: receiver.status, headers: receiver.headers };
    }),
  };
  return receiver;
}
