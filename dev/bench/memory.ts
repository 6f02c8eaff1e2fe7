import { readFile } from 'node:fs/promises';

/** A running process's peak resident memory so far. Linux only. */
export async function peakMegabytes(pid: number | undefined): Promise<number | undefined> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kilobytes = /VmHWM:\s+(\d+)/.exec(status)?.[1];
  return kilobytes ? Math.round((Number(kilobytes) * 1024) / 1e6) : undefined;
}
