import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { loadClientConfigProfile, loadClientConnectConfig } from '@temporalio/envconfig';
import { type CountryCode, isSupportedCountry } from 'libphonenumber-js';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { DUPLICATES, isEncodingLabel } from '../vocabulary/spec.js';
import { LANGUAGES } from '../words/index.js';
import { WrongSetting } from './errors.js';

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

/** pg reads them for each connection, where a missing one would look like an outage. */
function hasItsCertificates(url: string): boolean {
  const parameters = new URLSearchParams(url.split('?')[1]);
  const files = ['sslrootcert', 'sslcert', 'sslkey'].flatMap((name) => parameters.get(name) || []);
  return files.every((file) => succeeds(() => readFileSync(file)));
}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

const port = wholeNumber(1, 65_535);
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });
const IDENTITY_COLUMNS = ['id', 'line_oa_id', 'organization_id', 'user_id', 'custom_attribute', 'updated_at'];

const schema = z.object({
  DATABASE_URL: z
    .string()
    .refine(
      // The host may be left out, for a Unix socket.
      (url) => /^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace('@/', '@host/')),
      'must look like postgres://user:password@host/database, with the password percent-encoded',
    )
    .refine(hasItsCertificates, 'must name readable files in sslrootcert, sslcert and sslkey')
    .optional(),
  CMS_SCHEMA: z.string().default('public'),
  AMQP_URL: z.url({ protocol: /^amqps?$/, error: 'must look like amqp://user:password@host' }).optional(),
  MAPPING_QUEUE: z.string().default('import_mapping_job'),
  FRIEND_IMPORT_QUEUE: z.string().default('line_user_import'),
  S3_BUCKET: z.string().optional(),
  AWS_ENDPOINT_URL_S3: httpUrl.optional(),
  STORAGE_DIR: z.string().optional(),
  COUNTRY: z
    .string()
    .toUpperCase()
    .pipe(
      z.custom<CountryCode>((code) => isSupportedCountry(String(code)), 'must be a country code such as TH'),
    )
    .default('TH'),
  TIME_ZONE: z
    .string()
    .refine(
      (timeZone) => succeeds(() => Intl.DateTimeFormat('en', { timeZone })),
      'must be like Asia/Bangkok',
    )
    .default('Asia/Bangkok'),
  LEGACY_ENCODING: z.string().refine(isEncodingLabel, 'must be an encoding such as windows-874').optional(),
  MESSAGE_LANGUAGE: z.enum(LANGUAGES, `must be ${LANGUAGES.join(' or ')}`).default('en'),
  DUPLICATES: z.enum(DUPLICATES, `must be one of ${DUPLICATES.join(', ')}`).default('agree'),
  WRITABLE_FIELDS: z
    .string()
    .transform((list) => list.split(',').flatMap((name) => name.trim() || []))
    .refine(
      (names) => !names.some((name) => IDENTITY_COLUMNS.includes(name)),
      `must not hold any of ${IDENTITY_COLUMNS.join(', ')}`,
    )
    .prefault('display_name,firstname,lastname,email,mobile_no'),
  CHUNK_SIZE: wholeNumber(1, 20_000).optional(),
  IMPORT_LANES: wholeNumber(1, 16).default(3),
  WORKER_SLOTS: wholeNumber(1, 200).default(12),
  UPKEEP_SECONDS: wholeNumber(15, 3600).default(120),
  // fetch refuses an address that holds a login.
  WEBHOOK_URL: httpUrl
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'must not hold a user or password')
    .optional(),
  WEBHOOK_SECRET: z
    .string()
    .refine((secret) => succeeds(() => new Webhook(secret)), 'must be whsec_ followed by base64')
    .optional(),
  LINE_API_URL: httpUrl.optional(),
  LINE_REQUESTS_PER_SECOND: wholeNumber(1, 1000).default(500),
  API_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
  API_HOST: z.string().default('127.0.0.1'),
  API_PORT: port.default(8080),
  API_URL: httpUrl.optional(),
  HEALTH_HOST: z.string().default('127.0.0.1'),
  HEALTH_PORT: port.optional(),
  METRICS_PORT: port.optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error').default('info'),
});

export type Settings = z.infer<typeof schema>;

/** For these, an empty value turns the queue off. For all others it means "not set". */
const MAY_BE_EMPTY = ['MAPPING_QUEUE', 'FRIEND_IMPORT_QUEUE'];

/** Checks every setting that is given. A message names the setting, never its value. */
export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const given = Object.entries(env).filter(([name, value]) => value || MAY_BE_EMPTY.includes(name));
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (error)
    throw new WrongSetting(error.issues.map((issue) => `${issue.path.join()} ${issue.message}`).join('; '));
  if (data.S3_BUCKET && data.STORAGE_DIR) throw new WrongSetting('Set S3_BUCKET or STORAGE_DIR, not both');
  if (data.WEBHOOK_URL && !data.WEBHOOK_SECRET)
    throw new WrongSetting('WEBHOOK_SECRET must be set with WEBHOOK_URL');
  checkTemporalSettings();
  return data;
}

/** The SDK would meet these only as a connection that fails, again and again. */
function checkTemporalSettings(): void {
  if (!succeeds(() => loadClientConnectConfig())) {
    throw new WrongSetting(
      'A TEMPORAL_TLS_*, TEMPORAL_CONFIG_FILE or TEMPORAL_PROFILE setting is wrong, or names a file that cannot be read',
    );
  }
  const { address, tls } = loadClientConnectConfig().connectionOptions;
  if (address && (/[/@\s]/.test(address) || !URL.canParse(`grpc://${address}`))) {
    throw new WrongSetting('TEMPORAL_ADDRESS must look like host:7233');
  }
  if (!tls || tls === true) return;
  const { serverRootCACertificate: authority, clientCertPair: pair } = tls;
  if (authority && !succeeds(() => new X509Certificate(authority))) {
    throw new WrongSetting('TEMPORAL_TLS_SERVER_CA_CERT_* must give a PEM certificate');
  }
  const { clientCert, clientKey } = loadClientConfigProfile().tls ?? {};
  const usable =
    pair && succeeds(() => createSecureContext({ cert: Buffer.from(pair.crt), key: Buffer.from(pair.key) }));
  if ((clientCert || clientKey) && !usable) {
    throw new WrongSetting(
      'TEMPORAL_TLS_CLIENT_CERT_* and TEMPORAL_TLS_CLIENT_KEY_* must give a PEM certificate and its key',
    );
  }
}

export function required<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined) throw new WrongSetting(`${name} must be set`);
  return value;
}
