import { Readable } from 'node:stream';
import type { MetricCounter } from '@temporalio/common';
import type { ChannelModel, ConfirmChannel, Message } from 'amqplib';
import type { RunHandle } from '../client/index.js';
import { log } from '../runtime/log.js';
import type { Settings } from '../runtime/settings.js';
import { WrongCall } from '../vocabulary/faults.js';
import { deadLetterQueue, ensureQueue, moveMessage, openChannel, withRabbit } from './queues.js';
import { untilItWorks } from './retry.js';

type Start = () => Promise<RunHandle>;

export interface Route {
  queue: string;
  /** Throws a WrongCall for a bad message. */
  startFor(message: unknown): Start;
}

/** Consumes one queue, through outages of RabbitMQ and of Temporal. */
export class Consumer {
  consuming = false;

  constructor(
    private readonly route: Route,
    private readonly settings: Settings,
    private readonly deadLetters: MetricCounter,
    private readonly stopping: AbortSignal,
  ) {}

  async run(): Promise<void> {
    while (!this.stopping.aborted) {
      const refused = await untilItWorks('RabbitMQ', this.stopping, () =>
        withRabbit(this.settings, (rabbit) => this.consume(rabbit)).finally(() => {
          this.consuming = false;
        }),
      );
      // The message is back in its queue, and nothing is consumed until Temporal takes it: a quorum queue
      // drops what is delivered too often. When it comes again, it is a harmless repeat.
      if (refused) await untilItWorks('Temporal', this.stopping, refused);
    }
  }

  /** Ends when the process stops, or with a start that Temporal did not take. */
  private async consume(rabbit: ChannelModel): Promise<Start | undefined> {
    const { queue } = this.route;
    const channel = await openChannel(rabbit);
    await ensureQueue(rabbit, channel, queue);
    await ensureQueue(rabbit, channel, deadLetterQueue(queue));

    for await (const message of await this.subscribe(channel)) {
      const start = this.read(message);
      if (start instanceof WrongCall) {
        await moveMessage(rabbit, channel, message, { to: deadLetterQueue(queue), cause: start.message });
        this.deadLetters.add(1, { queue });
        log.warn({ queue, cause: start.message }, 'Dead-lettered a message');
        continue;
      }
      const handle = await start().catch((err) =>
        log.warn({ err, queue }, 'Temporal did not take a workflow'),
      );
      if (!handle) return start;
      channel.ack(message);
      log.info({ queue, workflow: handle.workflowId }, 'Started a workflow');
    }
    await channel.close();
    return undefined;
  }

  private async subscribe(channel: ConfirmChannel): Promise<AsyncIterable<Message>> {
    const inbox = new Readable({ objectMode: true, read() {} }).on('error', () => {});
    const lost = (): void => void inbox.destroy(Object.assign(new Error(), { code: 'CHANNEL_CLOSED' }));
    const stop = (): void => void inbox.push(null);
    channel.on('close', lost);
    this.stopping.addEventListener('abort', stop);
    inbox.on('close', () => this.stopping.removeEventListener('abort', stop));
    if (this.stopping.aborted) stop();

    // One at a time, so that workflows start in the order of their messages.
    await channel.prefetch(1);
    await channel.consume(this.route.queue, (message) => {
      if (!message) lost();
      else if (!this.stopping.aborted) inbox.push(message);
    });
    this.consuming = true;
    log.info({ queue: this.route.queue }, 'Consuming');
    return inbox;
  }

  private read({ content }: Message): Start | WrongCall {
    try {
      return this.route.startFor(JSON.parse(content.toString()));
    } catch (error) {
      return error instanceof WrongCall ? error : new WrongCall('invalid_input', 'message: not JSON');
    }
  }
}
