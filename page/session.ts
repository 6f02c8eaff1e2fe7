// A tab's token. It lives only in open tabs, so closing the last of them signs out.

export const SESSION_CHANGED = 'friendmap:session';
const TOKEN = 'friendmap:token';
const LAPSE = 'friendmap:lapse';
/** What a tab has been typed or told, and a new link should bring back. */
export const DRAFT_PREFIX = 'friendmap:draft:';
const RESUME_WITHIN_MS = 12 * 60 * 60 * 1000;

/** Why there is no token. */
export type Lapse = 'absent' | 'expired' | 'broken';

interface Place {
  hash: string;
  at: number;
  drafts: [string, string][];
}

/** A request for a token, a token, or the drafts of a tab that had been signed out. */
interface Word {
  shop: string;
  token?: string;
  drafts?: Place['drafts'];
}

/** The drafts that a new link has brought to this tab without their typed values. */
const lacksTyped = new Map<string, string>();

const otherTabs = new BroadcastChannel('friendmap');

export function currentToken(): string {
  return sessionStorage.getItem(TOKEN) ?? '';
}

export function currentLapse(): Lapse {
  return (sessionStorage.getItem(LAPSE) as Lapse | null) ?? 'absent';
}

/** Every address names its shop, so that a new tab never borrows another shop's token. */
function shopInAddress(): string | null {
  return new URLSearchParams(location.search).get('shop');
}

/** Undefined for what is no token at all. Only the server can say whether it is a true one. */
function shopOf(token: string): string | undefined {
  const claims = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token)?.[1] ?? '';
  try {
    return JSON.parse(atob(claims.replaceAll('-', '+').replaceAll('_', '/'))).account?.toString();
  } catch {
    return undefined;
  }
}

/** Moves a sign-in link's token out of the address bar and the tab's history. */
export function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token')?.trim();
  if (token === undefined) return;
  const shop = shopOf(token);
  if (shop === undefined) {
    history.replaceState(null, '', `${location.pathname}#/`);
    dropToken('broken');
    return;
  }
  sessionStorage.setItem(TOKEN, token);
  history.replaceState(null, '', `?${new URLSearchParams({ shop })}${returnToPlace(shop) ?? '#/'}`);
  otherTabs.postMessage({ shop, token });
}

/** A tab without its shop's token gets it from one that has it, now or when a new link is opened. */
export function shareTokenWithOtherTabs(): void {
  otherTabs.onmessage = ({ data }: MessageEvent<Word>) => {
    const own = currentToken();
    if (data.shop !== shopInAddress()) return;
    if (data.drafts) return takeWholeDrafts(data.drafts);
    if (own && !data.token) otherTabs.postMessage({ shop: data.shop, token: own });
    if (own || !data.token) return;
    sessionStorage.setItem(TOKEN, data.token);
    otherTabs.postMessage({ shop: data.shop, drafts: ownDrafts() });
    localStorage.removeItem(placeKey(data.shop));
    dispatchEvent(new Event(SESSION_CHANGED));
  };
  const shop = shopInAddress();
  if (shop !== null && currentToken() && shopOf(currentToken()) !== shop) dropToken('absent');
  if (shop !== null && !currentToken()) otherTabs.postMessage({ shop });
}

/** A late refusal of an earlier token must not end the next one's session. */
export function signOut(refusedToken: string, lapse: Lapse): void {
  if (!refusedToken || refusedToken !== currentToken()) return;
  dropToken(lapse);
  dispatchEvent(new Event(SESSION_CHANGED));
}

function dropToken(lapse: Lapse): void {
  sessionStorage.removeItem(TOKEN);
  sessionStorage.setItem(LAPSE, lapse);
}

function placeKey(shop: string): string {
  return `friendmap:place:${shop}`;
}

function ownDrafts(): Place['drafts'] {
  return Object.entries<string>(sessionStorage).filter(([key]) => key.startsWith(DRAFT_PREFIX));
}

/** From the tab whose link had expired, if that is still open. */
function takeWholeDrafts(drafts: Place['drafts']): void {
  for (const [key, draft] of drafts) {
    if (lacksTyped.get(key) !== withoutFixes(draft)) continue;
    lacksTyped.delete(key);
    sessionStorage.setItem(key, draft);
    dispatchEvent(new Event(SESSION_CHANGED));
  }
}

/** For the shop's next link, which a CMS may well open in another tab. */
export function keepPlace(): void {
  const shop = shopInAddress();
  if (shop === null || location.hash.length <= 2) return;
  const drafts = ownDrafts().map(([key, draft]): [string, string] => [key, withoutFixes(draft)]);
  const place: Place = { hash: location.hash, at: Date.now(), drafts };
  localStorage.setItem(placeKey(shop), JSON.stringify(place));
}

/** They are customers' data, and `localStorage` outlasts the tab. The job on the server still has them. */
function withoutFixes(draft: string): string {
  return JSON.stringify(JSON.parse(draft), (name, value) => (name === 'fixes' ? undefined : value));
}

function returnToPlace(shop: string): string | undefined {
  const place: Place | null = JSON.parse(localStorage.getItem(placeKey(shop)) ?? 'null');
  localStorage.removeItem(placeKey(shop));
  if (!place || Date.now() - place.at > RESUME_WITHIN_MS) return undefined;
  for (const [key, draft] of place.drafts) {
    // The tab that was signed out has its own still.
    if (withoutFixes(sessionStorage.getItem(key) ?? 'null') === draft) continue;
    sessionStorage.setItem(key, draft);
    lacksTyped.set(key, draft);
  }
  return place.hash;
}
