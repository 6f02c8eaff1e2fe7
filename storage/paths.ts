import { extname } from 'node:path';

/** Where friendmap writes, within `private/<line_oa_hash>/`. */
export const OWN_FOLDERS = {
  logs: 'import-mapping',
  archives: 'line-user-import',
  uploads: 'friendmap-uploads',
};

export function errorLogPath(accountHash: string, jobId: number, { dryRun }: { dryRun: boolean }): string {
  return `private/${accountHash}/${OWN_FOLDERS.logs}/${dryRun ? 'dry-run' : 'error'}_${jobId}.csv`;
}

export function archivePath(accountHash: string, importId: number, fileName: string): string {
  return `private/${accountHash}/${OWN_FOLDERS.archives}/${importId}.${safeExtension(fileName)}`;
}

export function uploadPath(accountHash: string, uploadId: string, fileName: string): string {
  return `private/${accountHash}/${OWN_FOLDERS.uploads}/${uploadId}.${safeExtension(fileName)}`;
}

export function isUploadPath(path: string): boolean {
  return path.split('/')[2] === OWN_FOLDERS.uploads;
}

function safeExtension(fileName: string): string {
  const extension = extname(fileName).slice(1).toLowerCase();
  return /^[a-z0-9]{1,8}$/.test(extension) ? extension : 'csv';
}
