// How large a spec may be, whether it comes in a request, a file, a message or a job's row.

export const MOST_MAPPINGS = 1000;
/** As JSON without spaces. */
export const MOST_SPEC_BYTES = 1024 ** 2;
/** Stands for a row's key or mappings that are so far past the limit that they were not even read. */
export const NOT_READ = 'too_large';

export function isWithinSpecLimit(json: unknown): boolean {
  return new TextEncoder().encode(JSON.stringify(json)).length <= MOST_SPEC_BYTES;
}
