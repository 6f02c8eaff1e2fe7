// What a friend import says of each row, and of itself.

import type { Stop, Tally } from '../../../rules/stats.js';
import type { ListedId } from '../../../rules/user-ids.js';
import { type Language, type Message, message, say } from '../../../words/index.js';
import type { DETAIL_STATUSES } from '../kind.js';

const LONGEST_TEXT_KEPT = 255;

/** As LINE gave it, with whatever else it holds. */
export interface Profile {
  displayName?: string;
  pictureUrl?: string;
}

/** Null for an id that LINE does not know. */
export type Profiles = Map<string, Profile | null>;

type DetailStatus = (typeof DETAIL_STATUSES)[number];

export interface Detail {
  listed: ListedId;
  status: DetailStatus;
  profile?: Profile;
  message?: Message;
}

/** Why the database did not take a new friend. `detail` is a constraint's name, or a trigger's words. */
interface Refusal {
  by: 'constraint' | 'trigger' | 'policy' | 'timeout';
  detail?: string;
}

export type FriendSummary = Record<Exclude<DetailStatus, 'new'> | 'total', number> & { new?: number };

interface Findings {
  isAdded: boolean;
  /** Undefined if LINE was not asked. */
  profile?: Profile | null;
  refusal?: Refusal;
}

export function detailOf(listed: ListedId, { isAdded, profile, refusal }: Findings): Detail {
  const { row, text, flaw } = listed;
  if (flaw) {
    const code = flaw === 'no_id' && text === '' ? 'error_format.blank' : (`error_format.${flaw}` as const);
    return { listed, status: 'error_format', message: message(code, { row }) };
  }
  if (profile === null) return { listed, status: 'undefined', message: message('unknown_to_line', { row }) };
  if (refusal) {
    const refused = message(`error_format.${refusal.by}`, { row, detail: refusal.detail });
    return { listed, status: 'error_format', message: refused };
  }
  return isAdded ? { listed, status: 'insert', profile } : { listed, status: 'exist' };
}

export function unreachedDetail(listed: ListedId): Detail {
  return { listed, status: 'new', message: message('not_reached', { row: listed.row }) };
}

export function keptText({ text }: ListedId): string {
  return text.slice(0, LONGEST_TEXT_KEPT);
}

export function friendSummary(total: number, tally: Tally, { hasEnded = false } = {}): FriendSummary {
  const unreached = hasEnded ? total - tally.get('processed') : 0;
  return {
    total,
    insert: tally.get('insert'),
    exist: tally.get('exist'),
    undefined: tally.get('undefined'),
    error_format: tally.get('error_format'),
    ...(unreached > 0 && { new: unreached }),
  };
}

/** Why the import failed, with its code; or undefined if it did not. */
export function failureNote({ cancelled, error }: Stop, language: Language): string | undefined {
  if (error) return `${error.message} (${error.code})`;
  return cancelled ? `${say(message('cancelled.friend_import'), language)} (cancelled)` : undefined;
}
