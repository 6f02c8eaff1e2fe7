// Histories and forgettings in words, for a terminal.

import { counted, figure, moment } from '../../../cli/format.js';
import { say } from '../../../words/index.js';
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

export function describeForgetting({ state, fault, removed, left }: Forgetting): string[] {
  if (state !== 'finished')
    return [
      'The forgetting has stopped, and is tried again every ten minutes.',
      fault ? say(fault, 'en') : '',
    ];
  const counts: [number | undefined, string][] = [
    [removed.changes, 'changed cells, with their old values'],
    [removed.logRows, 'rows of error logs'],
    [removed.waitingRows, 'rows that waited for their friend'],
    [removed.mentions, "mentions in other people's rows"],
    [removed.reports, 'previews, messages, headers and mappings'],
    [removed.uploads, 'uploads'],
  ];
  const some = counts.filter(([count]) => count);
  const lines = some.length > 0 ? ['Removed', ...counted(some)] : ['Found nothing of this person to remove.'];
  return [
    ...lines,
    ...(left ? describeLeft(left) : []),
    'No friend was changed. Take the person out of the till too.',
  ];
}

function describeLeft({
  files,
  friendImports,
  sharedKeys,
  sharedRows,
  untraced,
  expires,
  unsearched,
}: Left): string[] {
  const places = [
    ...files.map(
      ({ kind, path, job, searched }) =>
        `  ${path} (${WHOSE[kind]}${job ? ` of job ${job}` : ''}${searched ? '' : ', could not be searched'})`,
    ),
    ...friendImports.map((id) => `  the details of friend import ${id}, in the CMS`),
  ];
  return [
    places.length > 0 && ["Left, as these are not friendmap's to delete", ...places],
    sharedKeys.length > 0 && `Someone else has the same ${sharedKeys.join(' and ')}. Their data stays.`,
    sharedRows > 0 &&
      `${figure(sharedRows)} log rows stay until ${expires}, as they may be theirs. To remove those too, give --key as well as --friend.`,
    untraced &&
      `If this was a friend whom the CMS has deleted or emptied, more may be kept until ${expires}. Give both --friend and --key.`,
    unsearched.map(({ kind, job, count, expires }) =>
      kind === 'rows'
        ? `${figure(count)} skipped rows of job ${job} have damaged keys, and could be anyone's. They expire on ${expires}.`
        : `An upload could not be searched. It expires on ${expires}.`,
    ),
  ].flatMap((lines) => lines || []);
}

export function describeForgettings(forgettings: Forgetting[]): string[] {
  if (forgettings.length === 0) return ['Nobody has been forgotten.'];
  return forgettings.map(
    ({ id, at, by, state }) => `${id}  ${when(at)}  ${state}${by ? `  asked by ${by}` : ''}`,
  );
}
