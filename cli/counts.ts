import { figure as grouped } from '../words/quoting.js';

/** Another program's stats may lack any count. */
export function figure(count: number | undefined): string {
  return grouped(count ?? 0);
}

export function counted(rows: [count: number | undefined, label: string][]): string[] {
  return rows.map(([count, label]) => `${figure(count).padStart(12)}  ${label}`);
}
