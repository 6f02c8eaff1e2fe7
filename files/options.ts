import type { FileOptions } from '../vocabulary/spec.js';

export interface ReadOptions extends Omit<FileOptions, 'language'> {
  /** The encoding of a file that declares none and is not UTF-8. */
  legacyEncoding?: string;
  /** `false` reads a CSV's quotes as plain text. */
  quotes?: false;
  signal?: AbortSignal;
}
