import { errors, jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import { required, type Settings } from '../runtime/settings.js';
import { WrongCall } from '../vocabulary/faults.js';
import { clip } from '../words/quoting.js';

const AUDIENCE = 'friendmap';
const CLOCK_SKEW_SECONDS = 60;
const LONGEST_SUBJECT = 200;

const accountClaim = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().positive());

/** Many issuers put a user's numeric id there. */
const subjectClaim = z
  .union([z.string().min(1), z.number()])
  .transform((subject) => clip(String(subject), LONGEST_SUBJECT))
  .optional()
  .catch(undefined);

export function signingKey(settings: Settings): Uint8Array {
  return new TextEncoder().encode(required(settings, 'API_SECRET'));
}

/** What a token allows beyond importing. Each is a claim that must be exactly `true`. */
export type Rights = { export?: true; define?: true };

export function requireRight(rights: Rights, claim: keyof Rights): void {
  if (!rights[claim]) throw new WrongCall('forbidden', { claim });
}

export function mintToken(
  key: Uint8Array,
  account: number,
  seconds: number,
  by?: string,
  rights: Rights = {},
): Promise<string> {
  return new SignJWT({ account, sub: by, ...rights })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setAudience(AUDIENCE)
    .setExpirationTime(Math.floor(Date.now() / 1000) + seconds)
    .sign(key);
}

/** The account that an Authorization header speaks for, and who is asking if the token says so. */
export async function callerOf(
  key: Uint8Array,
  authorization = '',
): Promise<{ accountId: number; by?: string } & Rights> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '';
  const checks = { algorithms: ['HS256'], requiredClaims: ['exp'], clockTolerance: CLOCK_SKEW_SECONDS };
  const { payload } = await jwtVerify(token, key, checks).catch((error) => {
    throw new WrongCall(error instanceof errors.JWTExpired ? 'token_expired' : 'unauthorized');
  });
  // jose's own check would also refuse a token that has no audience.
  if (![payload.aud ?? AUDIENCE].flat().includes(AUDIENCE)) throw new WrongCall('unauthorized.audience');
  const { data: accountId } = accountClaim.safeParse(payload.account);
  if (!accountId) throw new WrongCall('unauthorized');
  return {
    accountId,
    by: subjectClaim.parse(payload.sub),
    export: payload.export === true || undefined,
    define: payload.define === true || undefined,
  };
}

/** A browser sends a fragment to no server, so the token reaches no log. */
export function signInLink({ API_URL, API_HOST, API_PORT }: Settings, token: string): string {
  const host = ['0.0.0.0', '::'].includes(API_HOST) ? 'localhost' : API_HOST;
  const link = new URL(API_URL ?? `http://${host.includes(':') ? `[${host}]` : host}:${API_PORT}`);
  // The page's relative addresses need the slash.
  if (!link.pathname.endsWith('/')) link.pathname += '/';
  link.hash = `token=${token}`;
  return link.href;
}
