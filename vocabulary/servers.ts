// A broken connection's error does not say whose it was, so the code that holds the connection notes that.

export type Server = 'postgres' | 'temporal' | 'storage';

const sources = new WeakMap<Error, Server>();

/** Gives the same error. */
export function fromServer<Thrown>(server: Server, error: Thrown): Thrown {
  if (error instanceof Error) sources.set(error, server);
  return error;
}

export function serverOf(error: Error): Server | undefined {
  return sources.get(error);
}

/** The codes that Node takes from OpenSSL's check of a certificate, for a wrong host name, and for a server's refusal of ours. */
const UNTRUSTED =
  /^(UNABLE_TO_(GET_ISSUER|VERIFY)_|CERT_|.*SELF_SIGNED_CERT|INVALID_CA$|ERR_TLS_CERT_ALTNAME_|ERR_SSL_.*_ALERT_(UNKNOWN_CA|.*CERTIFICATE))/;

export function isUntrustedCertificate(error: Error): boolean {
  return 'code' in error && UNTRUSTED.test(String(error.code));
}
