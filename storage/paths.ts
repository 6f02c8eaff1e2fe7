import { extname } from 'node:path';

export function errorLogPath(accountHash: string, jobId: number, { dryRun }: { dryRun: boolean }): string {
  return `private/${accountHash}/import-mapping/${dryRun ? 'dry-run' : 'error'}_${jobId}.csv`;
}

export function archivePath(accountHash: string, importId: number, fileName: string): string {
  return `private/${accountHash}/line-user-import/${importId}.${safeExtension(fileName)}`;
}

export function uploadPath(accountHash: string, uploadId: string, fileName: string): string {
  return `private/${accountHash}/friendmap-uploads/${uploadId}.${safeExtension(fileName)}`;
}

function safeExtension(fileName: string): string {
  const extension = extname(fileName).slice(1).toLowerCase();
  return /^[a-z0-9]{1,8}$/.test(extension) ? extension : 'csv';
}
