// Stands in front of Temporal as Temporal Cloud's gateway does: TLS, a client certificate and an API key.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { join } from 'node:path';
import { listen } from './operator.js';

const UNAUTHENTICATED = '16';

/** Writes ca, server and client, each as .pem and .key. The server's is for the name temporal.test. */
export function issueCertificates(folder) {
  const issue = (name, ...flags) =>
    execFileSync(
      'openssl',
      [
        ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' '),
        ...['-subj', `/CN=${name}`, '-keyout', `${name}.key`, '-out', `${name}.pem`, ...flags],
      ],
      { cwd: folder, stdio: 'pipe' },
    );
  const signed = '-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE'.split(' ');
  issue('ca');
  issue('server', ...signed, '-addext', 'subjectAltName=DNS:temporal.test');
  issue('client', ...signed);
}

/** Gives the settings that reach Temporal through it, and the name of each call that it let through. */
export async function startTlsProxy(folder, temporalAddress, apiKey) {
  issueCertificates(folder);
  const [ca, cert, key] = ['ca.pem', 'server.pem', 'server.key'].map((name) =>
    readFileSync(join(folder, name)),
  );
  const temporal = connect(`http://${temporalAddress}`).on('error', () => {});
  const calls = new Set();

  const server = createSecureServer({ ca, cert, key, requestCert: true }).on('stream', (stream, headers) => {
    stream.on('error', () => {});
    if (headers.authorization !== `Bearer ${apiKey}`) {
      const refusal = { ':status': 200, 'content-type': 'application/grpc', 'grpc-status': UNAUTHENTICATED };
      return stream.respond(refusal, { endStream: true });
    }
    calls.add(headers[':path'].split('/').at(-1));
    const request = temporal.request({ ...headers, ':scheme': 'http' }).on('error', () => stream.destroy());
    let trailers = {};
    request.on('trailers', (received) => {
      trailers = received;
    });
    request.on('response', (response) => {
      if (stream.destroyed) return;
      if ('grpc-status' in response) return stream.respond(response, { endStream: true });
      stream.respond(response, { waitForTrailers: true });
      request.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    stream.on('close', () => request.destroy()).pipe(request);
  });

  const settings = {
    TEMPORAL_ADDRESS: `127.0.0.1:${await listen(server)}`,
    TEMPORAL_API_KEY: apiKey,
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: join(folder, 'ca.pem'),
    TEMPORAL_TLS_CLIENT_CERT_PATH: join(folder, 'client.pem'),
    TEMPORAL_TLS_CLIENT_KEY_PATH: join(folder, 'client.key'),
  };
  const stop = () => {
    temporal.destroy();
    server.close();
  };
  return { settings, calls, stop };
}
