import { SignJWT } from 'jose';
import { expect, test } from 'vitest';
import { callerOf, mintToken } from '../../../api/tokens.js';

const KEY = new TextEncoder().encode('a secret of thirty-two bytes....');
const now = () => Math.floor(Date.now() / 1000);

async function caller(claims) {
  const token = await new SignJWT({ account: 7, exp: now() + 600, ...claims })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(KEY);
  return callerOf(KEY, `Bearer ${token}`).catch((error) => error.code);
}

test.each([
  ['ended half a minute ago', () => ({ exp: now() - 30 }), { accountId: 7 }],
  ['ended two minutes ago', () => ({ exp: now() - 120 }), 'token_expired'],
  ['begins in half a minute', () => ({ nbf: now() + 30 }), { accountId: 7 }],
  ['begins in two minutes', () => ({ nbf: now() + 120 }), 'unauthorized'],
  ['is for us', () => ({ aud: 'friendmap' }), { accountId: 7 }],
  ['is for us and others', () => ({ aud: ['cms', 'friendmap'] }), { accountId: 7 }],
  ['is for another service', () => ({ aud: 'friendmap-billing' }), 'unauthorized'],
  ['is for other services', () => ({ aud: ['cms'] }), 'unauthorized'],
  ['names its user', () => ({ sub: 'มาลี\0' }), { accountId: 7, by: 'มาลี' }],
  ['numbers its user', () => ({ sub: 42 }), { accountId: 7, by: '42' }],
  ['has no account', () => ({ account: undefined }), 'unauthorized'],
])('a token that %s', async (_, claims, expected) => {
  expect(await caller(claims())).toEqual(expected);
});

test('takes its own tokens, with the name that they were minted for', async () => {
  const token = await mintToken(KEY, 7, 60, 'malee');
  expect(await callerOf(KEY, `Bearer ${token}`)).toEqual({ accountId: 7, by: 'malee' });
});
