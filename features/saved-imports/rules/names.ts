// A saved import's name is also its folder's, and not all that lies in that folder is an export.

export const LONGEST_SAVED_NAME = 60;

/** No separator, and no dot or space at either end, so it names one folder on every file system. */
const SAVED_NAME = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N}_. -]*[\p{L}\p{M}\p{N}_-])?$/u;

export function isSavedName(name: string): boolean {
  return name.length <= LONGEST_SAVED_NAME && SAVED_NAME.test(name);
}

const NO_EXPORT = [
  // Hidden files, and the lock files and backups of editors.
  /^$|^[.~]|~$/,
  // What a transfer writes before it renames the file.
  /\.(tmp|temp|part|partial|filepart|crdownload|download|uploading|swp|lock)$/i,
  // What is sent along with a file, and what a desktop leaves beside it.
  /\.(md5|sha1|sha256|crc|done|ok)$|^(_SUCCESS|Thumbs\.db|desktop\.ini)$/i,
];

export function isExportName(fileName: string): boolean {
  return !NO_EXPORT.some((pattern) => pattern.test(fileName));
}

/** The shop's own. friendmap only lists and reads there. */
export function watchedFolder(accountHash: string, savedName: string): string {
  return `private/${accountHash}/import-feeds/${savedName}`;
}
