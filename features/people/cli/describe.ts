// Histories and forgettings in words, for a terminal.

import { counted, figure, moment } from '../../../cli/format.js';
import type { Forgetting, HistoryEntry, Left, LeftFile } from '../schemas.js';

const WHOSE: Record<LeftFile['kind'], string> = {
  cms: "the CMS's file",
  watched: 'in a watched folder',
  archive: "a friend import's archive",
};

function when(at: Date): string {
  return `${moment(at, 'UTC')} UTC`;
}

export function describeHistory(entries: HistoryEntry[]): string[] {
  if (entries.length === 0) return ['No change of this friend is kept.'];
  const shown = (value: unknown): string => (value === null ? '(empty)' : JSON.stringify(value));
  return entries.flatMap(({ at, kind, job, by, target, from, to, orders = [] }) => {
    const what = `${kind === 'undo' ? 'undo of job' : 'job'} ${job}${by ? ` by ${by}` : ''}`;
    const parts = orders.map((order) => `    order ${order.id}: ${order.from} -> ${order.to}`);
    return [`${when(at)}  ${what}  ${target}: ${shown(from)} -> ${shown(to)}`, ...parts];
  });
}

export function describeForgetting({ removed, left }: Forgetting): string[] {
  const counts: [number, string][] = [
    [removed.changes, 'changed cells, with their old values'],
    [removed.logRows, 'rows of error logs'],
    [removed.mentions, "mentions in other people's log rows"],
    [removed.reports, 'previews, messages, headers and mappings'],
    [removed.uploads, 'uploads'],
    [removed.unreadableUploads, 'uploads that could not be searched'],
  ];
  const some = counts.filter(([count]) => count > 0);
  const lines = some.length > 0 ? ['Removed', ...counted(some)] : ['Found nothing of this person to remove.'];
  return [...lines, ...(left ? describeLeft(left) : []), 'No friend was changed.'];
}

function describeLeft({ files, friendImports, sharedKeys, sharedRows, untraced }: Left): string[] {
  const places = [
    ...files.map(
      ({ kind, path, searched }) => `  ${path} (${WHOSE[kind]}${searched ? '' : ', could not be searched'})`,
    ),
    ...friendImports.map((id) => `  the details of friend import ${id}, in the CMS`),
  ];
  return [
    places.length > 0 && ["Left, as these are not friendmap's to delete", ...places],
    sharedKeys.length > 0 &&
      `Someone else has or had the same ${sharedKeys.join(' and ')}. Their data stays.`,
    sharedRows > 0 &&
      `${figure(sharedRows)} log rows stay, as they may be theirs. To remove those too, give --key as well as --friend.`,
    untraced &&
      "A deleted friend's id and keys could not be tied together, so more may be kept. Give both --friend and --key.",
  ].flatMap((lines) => lines || []);
}

export function describeForgettings(forgettings: Forgetting[]): string[] {
  if (forgettings.length === 0) return ['Nobody has been forgotten.'];
  return forgettings.map(
    ({ id, at, by, state }) => `${id}  ${when(at)}  ${state}${by ? `  asked by ${by}` : ''}`,
  );
}
