import type { Job } from './types.js';

/** Names a download after its job's file, without an ending: `members-changes` for `members.xlsx`. */
export function downloadName({ id, fileName }: Pick<Job, 'id' | 'fileName'>, what: string): string {
  return `${fileName?.replace(/\.\w+$/, '') ?? id}-${what}`;
}
