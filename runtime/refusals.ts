// Tells a server that says "no" to a setting from one that is down. The words are ours: a server's quote the value.
import { isGrpcServiceError } from '@temporalio/client';
import pg from 'pg';
import { WrongCall } from '../vocabulary/faults.js';
import { wrongSetting } from './settings.js';

const GRPC_REFUSALS = [7, 16];

/** The wrong setting that an error, or its cause, comes from, if any. */
export function asWrongSetting(error: unknown): WrongCall | undefined {
  if (error instanceof WrongCall) return error.code === 'wrong_setting' ? error : undefined;
  if (!(error instanceof Error)) return undefined;
  const message = postgresRefusal(error) ?? temporalRefusal(error) ?? s3Refusal(error);
  return message ? wrongSetting(message) : asWrongSetting(error.cause);
}

function postgresRefusal(error: Error): string | undefined {
  const login = 'DATABASE_URL: Postgres refused the login. Check the user, the password and pg_hba.conf';
  if (error.message.startsWith('SASL: ')) return login;
  if (error.message === 'The server does not support SSL connections') {
    return 'DATABASE_URL asks for SSL, which this Postgres does not offer';
  }
  if (!(error instanceof pg.DatabaseError)) return undefined;
  // PgBouncer gives one SQLSTATE for everything.
  const pooler = error.code === '08P01' ? error.message : '';
  if (error.code === '3D000' || /no such database|database .* does not exist/.test(pooler)) {
    return 'DATABASE_URL names a database that does not exist';
  }
  return error.code?.startsWith('28') || /authentication failed|no such user/.test(pooler)
    ? login
    : undefined;
}

function temporalRefusal(error: Error): string | undefined {
  if (error.name === 'NamespaceNotFoundError')
    return 'TEMPORAL_NAMESPACE names a namespace that does not exist';
  if (!isGrpcServiceError(error) || !GRPC_REFUSALS.includes(error.code)) return undefined;
  return 'Temporal refused TEMPORAL_API_KEY, or the TEMPORAL_TLS_CLIENT_* certificate, for TEMPORAL_NAMESPACE';
}

function s3Refusal({ name }: Error): string | undefined {
  if (name === 'NoSuchBucket') return 'S3_BUCKET names a bucket that does not exist';
  if (name === 'InvalidAccessKeyId') return 'AWS_ACCESS_KEY_ID is not known to the storage';
  if (name === 'SignatureDoesNotMatch') return 'AWS_SECRET_ACCESS_KEY was refused by the storage';
  return undefined;
}
