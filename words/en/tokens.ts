/** Why the API does not take a token. */
export const tokens = {
  unauthorized: () => 'Send "Authorization: Bearer" with an HS256 token that holds "account" and "exp".',
  'unauthorized.audience': () =>
    'The token is for another service. Its "aud" must be "friendmap", or absent.',
  forbidden: ({ claim }: { claim: string }) => `This needs a token that holds "${claim}": true.`,
  token_expired: () => 'The token has expired.',
};
