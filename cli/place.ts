import { resolve } from 'node:path';
import type { Settings } from '../runtime/settings.js';

/** Where a person finds a path of the storage. */
export function placeOf({ S3_BUCKET, STORAGE_DIR }: Settings, path: string): string {
  if (S3_BUCKET) return `s3://${S3_BUCKET}/${path}`;
  return STORAGE_DIR ? resolve(STORAGE_DIR, path) : path;
}
