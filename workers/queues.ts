import { randomUUID } from 'node:crypto';
import { type ChannelModel, type ConfirmChannel, connect, type Message, type Options } from 'amqplib';
import { WrongSetting } from '../runtime/errors.js';
import { partsOf, type Queue } from '../runtime/features.js';
import { required, type Settings } from '../runtime/settings.js';
import { parseImportMessage } from '../vocabulary/messages.js';
import { isUntrustedCertificate } from '../vocabulary/servers.js';

export const CONNECTION = { timeout: 10_000, clientProperties: { connection_name: 'friendmap' } };

const CAUSE_HEADER = 'x-friendmap-cause';

const [ACCESS_REFUSED, NOT_FOUND, PRECONDITION_FAILED] = [403, 404, 406];

export function deadLetterQueue(queue: string): string {
  return `${queue}.dlq`;
}

const MAPPING_QUEUE: Queue = {
  setting: 'MAPPING_QUEUE',
  startFor(client, message) {
    const { importMappingJobId, options, requestedBy } = parseImportMessage(message);
    return () => client.startImport(importMappingJobId, options, { requestedBy });
  },
};

export function allQueues(): Queue[] {
  return [MAPPING_QUEUE, ...partsOf('queue')];
}

export function queuesInUse(settings: Settings): string[] {
  return allQueues().flatMap(({ setting }) => settings[setting] || []);
}

/** amqplib drops RabbitMQ's reason, so a vhost that is down looks the same. */
export function isVhostRefusal(error: Error): boolean {
  return error.message.startsWith('Expected ConnectionOpenOk');
}

/** Names the wrong setting without RabbitMQ's own message, which quotes the user and the vhost. */
export function rabbitRefusal(error: Error & { code?: unknown }): WrongSetting | undefined {
  const wrong = (what: string): WrongSetting => new WrongSetting(`AMQP_URL: ${what}`);
  if (error.code === ACCESS_REFUSED) {
    return wrong(
      'the user lacks a permission. It needs configure and read on each queue and its .dlq, and write on amq.default',
    );
  }
  if (/ACCESS.REFUSED/.test(error.message)) return wrong('RabbitMQ refused the login');
  if (isVhostRefusal(error)) return wrong('the vhost does not exist, or the user has no permissions in it');
  if (!isUntrustedCertificate(error)) return undefined;
  return wrong(
    "RabbitMQ's certificate is not trusted for this host. Name its authority's file in NODE_EXTRA_CA_CERTS",
  );
}

/** Closing the connection hands every message that is not acknowledged back to its queue. */
export async function withRabbit<T>(
  settings: Settings,
  use: (rabbit: ChannelModel) => Promise<T>,
): Promise<T> {
  try {
    const rabbit = await connect(required(settings, 'AMQP_URL'), CONNECTION);
    // The same errors reject the calls that they concern.
    rabbit.on('error', () => {});
    return await use(rabbit).finally(() => rabbit.close().catch(() => {}));
  } catch (error) {
    throw rabbitRefusal(error as Error) ?? error;
  }
}

export async function openChannel(rabbit: ChannelModel): Promise<ConfirmChannel> {
  return (await rabbit.createConfirmChannel()).on('error', () => {});
}

/** The number of messages that wait in a queue, or undefined if there is no such queue. */
export async function queueLength(rabbit: ChannelModel, queue: string): Promise<number | undefined> {
  // A missing queue closes the channel that asked for it.
  const channel = await openChannel(rabbit);
  try {
    const { messageCount } = await channel.checkQueue(queue);
    await channel.close();
    return messageCount;
  } catch (error) {
    if ((error as { code?: number }).code === NOT_FOUND) return undefined;
    throw error;
  }
}

/** A queue that exists is never declared again: other arguments than its own would be an error. */
export async function ensureQueue(
  rabbit: ChannelModel,
  channel: ConfirmChannel,
  queue: string,
): Promise<void> {
  if ((await queueLength(rabbit, queue)) === undefined) await channel.assertQueue(queue, { durable: true });
}

/** Moves a message with its bytes unchanged, and acknowledges it only once the copy is confirmed. */
export async function moveMessage(
  rabbit: ChannelModel,
  channel: ConfirmChannel,
  message: Message,
  { to, cause }: { to: string; cause?: string },
): Promise<void> {
  // With these, the copy would expire, be refused as another user's, or be routed elsewhere too.
  const { expiration: _expiration, userId: _userId, headers: given, ...properties } = message.properties;
  const { CC: _cc, [CAUSE_HEADER]: _cause, ...headers } = given ?? {};
  await ensureQueue(rabbit, channel, to);
  await send(channel, to, message.content, {
    ...properties,
    persistent: true,
    headers: cause ? { ...headers, [CAUSE_HEADER]: cause } : headers,
  });
  channel.ack(message);
}

/** Throws unless the user may publish, as a dead letter needs. The message goes to no queue. */
export async function tryPublishing(rabbit: ChannelModel): Promise<void> {
  await send(await openChannel(rabbit), `friendmap-check-${randomUUID()}`, Buffer.alloc(0));
}

/** Throws unless the user may consume. It takes no message: the right is checked before the priority is refused. */
export async function tryConsuming(rabbit: ChannelModel, queue: string): Promise<void> {
  const channel = await openChannel(rabbit);
  await channel
    .consume(queue, () => {}, { arguments: { 'x-priority': 'friendmap-check' } })
    .catch((error) => {
      if (error.code !== PRECONDITION_FAILED) throw error;
    });
}

async function send(
  channel: ConfirmChannel,
  queue: string,
  content: Buffer,
  options?: Options.Publish,
): Promise<void> {
  // Only this event says why RabbitMQ has closed the channel instead of confirming.
  let cause: Error | undefined;
  const note = (error: Error): void => {
    cause = error;
  };
  channel.once('error', note).sendToQueue(queue, content, options);
  await channel
    .waitForConfirms()
    .catch((error) => Promise.reject(cause ?? error))
    .finally(() => channel.off('error', note));
}

/** Sends a queue's dead letters back to it, and gives their number, or undefined without a dead-letter queue. */
export function requeueDeadLetters(settings: Settings, queue: string): Promise<number | undefined> {
  return withRabbit(settings, async (rabbit) => {
    // Counted first: a message that is still bad comes straight back.
    const waiting = await queueLength(rabbit, deadLetterQueue(queue));
    if (waiting === undefined) return undefined;
    const channel = await openChannel(rabbit);
    let moved = 0;
    for (; moved < waiting; moved++) {
      const message = await channel.get(deadLetterQueue(queue));
      if (!message) break;
      await moveMessage(rabbit, channel, message, { to: queue });
    }
    await channel.close();
    return moved;
  });
}
