import type { MetricCounter } from '@temporalio/common';
import { type ChannelModel, type ConfirmChannel, connect, type Message } from 'amqplib';
import type { RunHandle } from '../client/index.js';
import { diagnose } from '../runtime/diagnose.js';
import { WrongSetting } from '../runtime/errors.js';
import { log } from '../runtime/log.js';
import { untilAborted } from '../runtime/shutdown.js';
import { WrongCall } from '../vocabulary/faults.js';
import {
  CONNECTION,
  deadLetterQueue,
  ensureQueue,
  isVhostRefusal,
  moveMessage,
  openChannel,
  rabbitRefusal,
} from './queues.js';
import { untilItWorks } from './start-checks.js';

type Start = () => Promise<RunHandle>;

export interface Route {
  queue: string;
  /** Throws a WrongCall for a bad message. */
  startFor(message: unknown): Start;
}

/** Consumes one queue, through outages of any server. After any mishap amqplib connects anew. */
export class Consumer {
  consuming = false;
  private channel: ConfirmChannel | undefined;
  private inHand: Promise<void> | undefined;
  private readonly refusal = new AbortController();

  constructor(
    private readonly route: Route,
    private readonly deadLetters: MetricCounter,
    private readonly stopping: AbortSignal,
  ) {}

  /** Ends when the process stops, or with a wrong setting. */
  async run(url: string): Promise<void> {
    const setup = (rabbit: ChannelModel): Promise<void> => this.subscribe(rabbit);
    const recovery = { setup, waitForConnect: false, initialDelay: 500, maxDelay: 2000 };
    const rabbit = await connect(url, { ...CONNECTION, recovery });
    rabbit.on('connect-failed', (error) => this.failed(error)).on('error', (error) => this.failed(error));
    await Promise.race([this.stopping, this.refusal.signal].map(untilAborted));
    await this.inHand;
    // Or the connection's end could overtake the last acknowledgement.
    await this.channel?.close().catch(() => {});
    await rabbit.close();
    this.refusal.signal.throwIfAborted();
  }

  private async subscribe(rabbit: ChannelModel): Promise<void> {
    const { queue } = this.route;
    await this.inHand;
    const channel = await openChannel(rabbit);
    await ensureQueue(rabbit, channel, queue);
    await ensureQueue(rabbit, channel, deadLetterQueue(queue));
    const hangUp = (): void => {
      this.consuming = false;
      rabbit.close().catch(() => {});
    };
    // One at a time, so that workflows start in the order of their messages.
    await channel.prefetch(1);
    await channel.consume(queue, (message) => {
      // No message means that the queue has been deleted.
      if (!message) hangUp();
      else if (!this.stopping.aborted) {
        this.inHand = this.handle(rabbit, channel, message).catch((error) => {
          this.failed(error);
          hangUp();
        });
      }
    });
    this.channel = channel.on('close', hangUp);
    this.consuming = true;
    log.info({ queue }, 'Consuming');
  }

  private async handle(rabbit: ChannelModel, channel: ConfirmChannel, message: Message): Promise<void> {
    const { queue } = this.route;
    const deadLetter = async (cause: string): Promise<void> => {
      await moveMessage(rabbit, channel, message, { to: deadLetterQueue(queue), cause });
      this.deadLetters.add(1, { queue });
      log.warn({ queue, cause }, 'Dead-lettered a message');
    };
    const start = this.read(message);
    if (typeof start === 'string') return deadLetter(start);
    const handle = await start().catch((error: Error) => error);
    if (handle instanceof WrongCall) return deadLetter(handle.message);
    if (!(handle instanceof Error)) {
      channel.ack(message);
      return log.info({ queue, workflow: handle.workflowId }, 'Started a workflow');
    }
    const server = diagnose(handle).server === 'postgres' ? 'Postgres' : 'Temporal';
    log.warn({ err: handle, queue }, `${server} did not take a start`);
    // The message goes back to its queue, and nothing is consumed until the start is taken: a quorum queue
    // drops what is delivered too often. When it comes again, it is a harmless repeat.
    await channel.close();
    await untilItWorks(server, this.stopping, start);
  }

  /** Gives the cause if the message is bad. */
  private read({ content }: Message): Start | string {
    try {
      return this.route.startFor(JSON.parse(content.toString()));
    } catch (error) {
      return error instanceof WrongCall ? error.message : 'message: not JSON';
    }
  }

  private failed(err: Error): void {
    const wrong = err instanceof WrongSetting ? err : rabbitRefusal(err);
    // A vhost that has worked before is only down.
    if (wrong && !(this.channel && isVhostRefusal(err))) this.refusal.abort(wrong);
    else log.warn({ err }, 'Waiting for RabbitMQ');
  }
}
