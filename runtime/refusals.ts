// Names the setting that a server refuses. The server's own message is never passed on, as it quotes the value.
import { isGrpcServiceError } from '@temporalio/client';
import pg from 'pg';
import { JobError } from '../vocabulary/faults.js';
import { isUntrustedCertificate, serverOf } from '../vocabulary/servers.js';
import type { Code } from '../words/index.js';
import { WrongSetting } from './errors.js';

const GRPC_REFUSALS = [7, 16];
const GRPC_NOT_FOUND = 5;
const GRPC_UNAVAILABLE = 14;
const NO_NAMESPACE = 'TEMPORAL_NAMESPACE names a namespace that does not exist';

/** A missing right or a full disk is no setting of friendmap's, and may touch only some jobs. */
const STORAGE_SETTINGS: Partial<Record<Code, string>> = {
  'storage_not_found.bucket': 'S3_BUCKET names a bucket that does not exist',
  'storage_not_found.folder': 'STORAGE_DIR names a folder that does not exist',
  storage_wrong_region: "AWS_REGION must be the bucket's region",
  storage_login_refused:
    'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY must give a login that the storage takes',
  storage_untrusted:
    "AWS_ENDPOINT_URL_S3: the storage's certificate is not trusted for this host. Name its authority's file in NODE_EXTRA_CA_CERTS",
};

/** The wrong setting that an error, or its cause, comes from, if any. */
export function asWrongSetting(error: unknown): WrongSetting | undefined {
  if (error instanceof WrongSetting) return error;
  if (!(error instanceof Error)) return undefined;
  const message =
    error instanceof JobError
      ? STORAGE_SETTINGS[error.fault.code]
      : (postgresLoginRefusal(error)?.setting ?? temporalRefusal(error));
  return message ? new WrongSetting(message) : asWrongSetting(error.cause);
}

/** For a call in which nothing but the namespace can be missing. */
export function asMissingNamespace(error: unknown): WrongSetting | undefined {
  if (!(error instanceof Error)) return undefined;
  const isMissing =
    error.name === 'NamespaceNotFoundError' || (isGrpcServiceError(error) && error.code === GRPC_NOT_FOUND);
  return isMissing ? new WrongSetting(NO_NAMESPACE) : asMissingNamespace(error.cause);
}

/** Why no connection to Postgres can be had: as a job's code, and for the operator. */
export function postgresLoginRefusal(
  error: Error,
): { code: 'database_untrusted' | 'database_login_refused'; setting: string } | undefined {
  if (serverOf(error) === 'postgres' && isUntrustedCertificate(error)) {
    return {
      code: 'database_untrusted',
      setting:
        "DATABASE_URL: Postgres's certificate is not trusted for this host. Add sslrootcert= with its authority's file",
    };
  }
  const setting = wrongInDatabaseUrl(error);
  return setting ? { code: 'database_login_refused', setting } : undefined;
}

function wrongInDatabaseUrl(error: Error): string | undefined {
  const login =
    'DATABASE_URL: Postgres refused the login. Check the user, the password, sslmode and pg_hba.conf';
  if (error.message.startsWith('SASL: ')) return login;
  if (error.message === 'The server does not support SSL connections') {
    return 'DATABASE_URL asks for SSL, which this Postgres does not offer';
  }
  if (error.message.includes('sslmode=verify-ca requires'))
    return 'DATABASE_URL: sslmode=verify-ca needs sslrootcert';
  // With `where`, it is a trigger that speaks.
  if (!(error instanceof pg.DatabaseError) || error.where) return undefined;
  // PgBouncer gives one SQLSTATE for everything.
  const pooler = error.code === '08P01' ? error.message : '';
  if (error.code === '3D000' || /no such database|database .* does not exist/.test(pooler)) {
    return 'DATABASE_URL names a database that does not exist';
  }
  if (error.code === '42501' && error.routine === 'CheckMyDatabase') {
    return 'DATABASE_URL names a role that may not connect to its database';
  }
  const refused =
    error.code?.startsWith('28') || /authentication failed|no such user|SSL required/.test(pooler);
  return refused ? login : undefined;
}

function temporalRefusal(error: Error): string | undefined {
  if (error.name === 'NamespaceNotFoundError') return NO_NAMESPACE;
  if (!isGrpcServiceError(error)) return undefined;
  // gRPC reports it as "unavailable", with Node's sentence but not its code.
  if (
    error.code === GRPC_UNAVAILABLE &&
    /self.signed|unable to (get|verify).* certificate|certificate has expired|altnames/.test(error.details)
  ) {
    return "TEMPORAL_TLS_SERVER_CA_CERT_* or TEMPORAL_TLS_SERVER_NAME: Temporal's certificate is not trusted";
  }
  if (!GRPC_REFUSALS.includes(error.code)) return undefined;
  return 'Temporal refused TEMPORAL_API_KEY, or the TEMPORAL_TLS_CLIENT_* certificate, for TEMPORAL_NAMESPACE';
}
