import { errors, jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import { required, type Settings } from '../runtime/settings.js';
import { WrongCall } from '../vocabulary/faults.js';

const accountClaim = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().positive());

export function signingKey(settings: Settings): Uint8Array {
  return new TextEncoder().encode(required(settings, 'API_SECRET'));
}

export function mintToken(key: Uint8Array, account: number, seconds: number): Promise<string> {
  return new SignJWT({ account })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setExpirationTime(Math.floor(Date.now() / 1000) + seconds)
    .sign(key);
}

/** The account that an Authorization header speaks for. */
export async function accountOf(key: Uint8Array, authorization = ''): Promise<number> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '';
  try {
    const { payload } = await jwtVerify(token, key, { algorithms: ['HS256'], requiredClaims: ['exp'] });
    return accountClaim.parse(payload.account);
  } catch (error) {
    if (error instanceof errors.JWTExpired) throw new WrongCall('token_expired', 'The token has expired.');
    throw new WrongCall(
      'unauthorized',
      'Send "Authorization: Bearer" with an HS256 token that holds "account" and "exp".',
    );
  }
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
