// What this tab remembers: its token, and the choices for a file that is not yet a job.
import type { Choice, Options } from './types.js';

export const SIGNED_OUT = 'friendmap:signed-out';
const TOKEN = 'friendmap:token';

export interface Draft {
  options: Options;
  choice?: Choice;
  /** The job whose corrected error log this file is. */
  corrects?: number;
  /** That job could not tell the decimal mark, and the few rows of its log no longer show the doubt. */
  needsDecimal?: boolean;
}

/** Moves a sign-in link's token out of the address bar and the tab's history. */
export function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return;
  sessionStorage.setItem(TOKEN, token);
  history.replaceState(null, '', '#/');
}

export function currentToken(): string {
  return sessionStorage.getItem(TOKEN) ?? '';
}

/** A late refusal of an earlier token must not end the next one's session. */
export function signOut(refusedToken: string): void {
  if (refusedToken !== currentToken()) return;
  sessionStorage.removeItem(TOKEN);
  dispatchEvent(new Event(SIGNED_OUT));
}

export function readDraft(uploadId: string): Draft {
  return JSON.parse(sessionStorage.getItem(`friendmap:${uploadId}`) ?? '{"options":{}}');
}

export function saveDraft(uploadId: string, draft: Draft): void {
  sessionStorage.setItem(`friendmap:${uploadId}`, JSON.stringify(draft));
}
