// Tells the storage's "no", which a retry would only repeat, from an outage.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JobError } from '../vocabulary/faults.js';
import { isUntrustedCertificate } from '../vocabulary/servers.js';

const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

export function folderRefusal({ code = '' }: NodeJS.ErrnoException): JobError | undefined {
  if (NO_ROOM.includes(code)) return new JobError('storage_full');
  if (code === 'EROFS') return new JobError('storage_read_only');
  // With the last three, a file stands where a folder must be, or the other way round.
  const denied = ['EACCES', 'EPERM', 'ENOTDIR', 'EEXIST', 'EISDIR'].includes(code);
  return denied ? new JobError('storage_denied.folder') : undefined;
}

/** For any error that is not the storage's: friendmap writes no other files than its working copies. */
export function scratchRefusal({ code = '', path }: NodeJS.ErrnoException): JobError | undefined {
  if (NO_ROOM.includes(code)) return new JobError('storage_full.temporary');
  const unusable = ['EACCES', 'EPERM', 'EROFS', 'ENOENT', 'ENOTDIR'].includes(code);
  const isScratch = path?.startsWith(join(tmpdir(), 'friendmap-'));
  return unusable && isScratch ? new JobError('storage_denied.temporary') : undefined;
}

/** By the code in the answer's body. Those with an X are MinIO's. */
const S3_CODES = [
  [/^(NoSuchKey|KeyTooLongError|(XMinio)?Invalid(Object|Resource)Name.*)$/, 'file_not_found'],
  [/^InvalidObjectState$/, 'file_not_found.archived'],
  [/^(NoSuchBucket|InvalidBucketName)$/, 'storage_not_found.bucket'],
  [
    /^(AuthorizationHeaderMalformed|IllegalLocationConstraintException|InvalidRegion)$/,
    'storage_wrong_region',
  ],
  [/^(InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken|InvalidToken(Id)?)$/, 'storage_login_refused'],
  [/^CredentialsProviderError$/, 'storage_login_refused'],
  [/QuotaExceeded$|^XMinioStorageFull$/, 'storage_full'],
  [/^KMS[.:]/i, 'storage_key_denied'],
] as const;

const S3_STATUSES = {
  301: 'storage_wrong_region',
  412: 'file_not_found.replaced',
  507: 'storage_full',
} as const;

/** These come with a 4xx status, yet another attempt may succeed. */
const S3_PASSING =
  /Throttl|SlowDown|Timeout|TimeTooSkewed|Internal|Unavailable|^(BadDigest|IncompleteBody|InvalidPart|XAmzContentSHA256Mismatch)$/;

const S3_DENIALS = {
  GetObjectCommand: 'storage_denied.read',
  DeleteObjectCommand: 'storage_denied.delete',
  ListObjectsV2Command: 'storage_denied.list',
} as const;

export function s3Refusal(
  error: Error & { $metadata?: { httpStatusCode?: number } },
  command = '',
): JobError | undefined {
  const { name, message, $metadata: { httpStatusCode: status = 0 } = {} } = error;
  if (S3_PASSING.test(name)) return undefined;
  if (isUntrustedCertificate(error)) return new JobError('storage_untrusted');
  if (message === 'Region is missing') return new JobError('storage_wrong_region');
  const known = S3_CODES.find(([code]) => code.test(name))?.[1];
  const code = known ?? S3_STATUSES[status as keyof typeof S3_STATUSES];
  if (code) return new JobError(code);
  if (status === 403) return s3Denial(message, command);
  // A 404 without one of S3's codes is a gateway's, whose storage is away.
  if (![400, 401, 405, 411, 413, 501].includes(status)) return undefined;
  return new JobError('storage_refused', { answer: `${status} ${name.slice(0, 60)}` });
}

/** Only the message says which right is missing, and only Amazon's does. */
function s3Denial(message: string, command: string): JobError {
  if (/\bkms:/.test(message)) return new JobError('storage_key_denied');
  // A read needs ListBucket only to be told that the key does not exist.
  if (command === 'GetObjectCommand' && message.includes('s3:ListBucket'))
    return new JobError('file_not_found');
  return new JobError(S3_DENIALS[command as keyof typeof S3_DENIALS] ?? 'storage_denied.write');
}
