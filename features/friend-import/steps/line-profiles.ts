import { setMaxListeners } from 'node:events';
import { HTTPFetchError, messagingApi } from '@line/bot-sdk';
import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { Outage } from '../../../activities/run/outage.js';
import { JobError } from '../../../vocabulary/faults.js';
import { isUntrustedCertificate } from '../../../vocabulary/servers.js';
import { UNSTORABLE } from '../../../vocabulary/spec.js';
import type { Profile, Profiles } from '../rules/details.js';

const AT_A_TIME = 25;
const BURSTS_PER_SECOND = 50;
const ANSWER_TIMEOUT_MS = 10_000;
/** Enough for a hiccup. Through anything longer it is Temporal that waits, which takes no worker's slot. */
const RETRIES = { retries: 2, minTimeout: 500, maxRetryTime: 5000 };

/** Asks LINE for profiles, evenly spaced and never faster than `perSecond`. */
export class LineProfiles {
  private readonly line: messagingApi.MessagingApiClient;
  /** An id keeps its place here between its tries, so a LINE that is down or says 429 gets few requests. */
  private readonly ids = new PQueue({ concurrency: AT_A_TIME });
  private readonly requests: PQueue;

  constructor(token: string, { baseURL, perSecond }: { baseURL?: string; perSecond: number }) {
    // Any other character cannot be sent in a header.
    if (!/^[\x21-\x7e]+$/.test(token)) throw new JobError('token_refused');
    this.line = new messagingApi.MessagingApiClient({ channelAccessToken: token, baseURL });
    const intervalCap = Math.ceil(perSecond / BURSTS_PER_SECOND);
    const interval = (1000 * intervalCap) / perSecond;
    this.requests = new PQueue({ intervalCap, interval, strict: true, timeout: ANSWER_TIMEOUT_MS });
  }

  /** Adds to `profiles` each answer that it lacks, as it comes. */
  async ask(userIds: string[], profiles: Profiles, cancelled: AbortSignal): Promise<void> {
    const failed = new AbortController();
    const signal = AbortSignal.any([cancelled, failed.signal]);
    setMaxListeners(0, signal);
    const askOnce = (userId: string): Promise<unknown> =>
      this.requests.add(async () => profiles.set(userId, await this.getProfile(userId)), { signal });
    const shouldRetry = ({ error }: { error: Error }): boolean => !(error instanceof JobError);
    const tasks = userIds
      .filter((userId) => !profiles.has(userId))
      .map((userId) => () => pRetry(() => askOnce(userId), { ...RETRIES, shouldRetry, signal }));
    try {
      await this.ids.addAll(tasks, { signal });
    } catch (error) {
      failed.abort();
      cancelled.throwIfAborted();
      throw error instanceof JobError ? error : new Outage('line', error);
    }
  }

  private async getProfile(userId: string): Promise<Profile | null> {
    try {
      return storable(await this.line.getProfile(userId));
    } catch (error) {
      const status = error instanceof HTTPFetchError ? error.status : undefined;
      if (status === 404 || status === 400) return null;
      const { cause } = error as Error;
      if (cause instanceof Error && isUntrustedCertificate(cause)) throw new JobError('line_untrusted');
      throw status === 401 || status === 403 ? new JobError('token_refused') : error;
    }
  }
}

function storable(profile: Profile): Profile {
  const clean = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(UNSTORABLE, '') : value;
  return JSON.parse(JSON.stringify(profile ?? {}, clean));
}
