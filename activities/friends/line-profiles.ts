import { setTimeout as sleep } from 'node:timers/promises';
import { HTTPFetchError, messagingApi } from '@line/bot-sdk';
import type { Profile } from '../../rules/friend-import.js';
import { log } from '../../runtime/log.js';
import { JobError } from '../../vocabulary/faults.js';

const AT_A_TIME = 25;
const ANSWER_TIMEOUT_MS = 15_000;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;

/** Null for an id that LINE does not know. */
export type Profiles = Map<string, Profile | null>;

/** Asks LINE for profiles, evenly spaced and never faster than `perSecond`. */
export class LineProfiles {
  private readonly line: messagingApi.MessagingApiClient;
  private nextRequestAt = 0;

  constructor(
    token: string,
    private readonly options: { baseURL?: string; perSecond: number },
  ) {
    // Any other character cannot be sent in a header.
    if (!/^[\x21-\x7e]+$/.test(token)) throw tokenRefused();
    this.line = new messagingApi.MessagingApiClient({ channelAccessToken: token, baseURL: options.baseURL });
  }

  /** Adds each id's answer to `profiles`. */
  async ask(userIds: string[], profiles: Profiles, cancelled: AbortSignal): Promise<void> {
    const failed = new AbortController();
    const waiting = userIds.values();
    const askInTurn = async (): Promise<void> => {
      const signal = AbortSignal.any([cancelled, failed.signal]);
      for (const userId of waiting) profiles.set(userId, await this.askUntilAnswered(userId, signal));
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, askInTurn)).finally(() => failed.abort());
  }

  private async askUntilAnswered(userId: string, signal: AbortSignal): Promise<Profile | null> {
    for (let backoff = FIRST_BACKOFF_MS; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF_MS)) {
      await this.takeSlot(signal);
      try {
        return storable(await this.getProfile(userId, signal));
      } catch (err) {
        signal.throwIfAborted();
        const status = err instanceof HTTPFetchError ? err.status : undefined;
        if (status === 404 || status === 400) return null;
        if (status === 401 || status === 403) throw tokenRefused();
        log.warn({ err }, 'LINE gave no profile; asking again');
        // The limit is the channel's, so being told to slow down holds every request back.
        if (status === 429) this.nextRequestAt = Math.max(this.nextRequestAt, performance.now() + backoff);
        await sleep(backoff, undefined, { signal });
      }
    }
  }

  private async takeSlot(signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const at = Math.max(now, this.nextRequestAt);
    this.nextRequestAt = at + 1000 / this.options.perSecond;
    await sleep(at - now, undefined, { signal });
  }

  // The SDK takes neither a timeout nor a signal.
  private async getProfile(userId: string, signal: AbortSignal): Promise<Profile> {
    const answered = new AbortController();
    const timeout = sleep(ANSWER_TIMEOUT_MS, undefined, {
      signal: AbortSignal.any([signal, answered.signal]),
    }).then(() => Promise.reject(Object.assign(new Error(), { code: 'ETIMEDOUT' })));
    return Promise.race([this.line.getProfile(userId), timeout]).finally(() => answered.abort());
  }
}

function tokenRefused(): JobError {
  return new JobError(
    'token_refused',
    "LINE refused the account's channel access token. Issue a new token, save it in the account's settings, and import the file again.",
  );
}

/** Postgres takes neither NUL nor half a surrogate pair. */
function storable(profile: Profile): Profile {
  const clean = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/[\0\p{Cs}]/gu, '') : value;
  return JSON.parse(JSON.stringify(profile ?? {}, clean));
}
