// Histories and forgettings in words, for a terminal.

import { counted, figure, moment } from '../../../cli/format.js';
import { nameOf, tell } from '../../../cli/language.js';
import type { Forgetting, HistoryEntry, Left, Removed } from '../schemas.js';
import { words } from './words.js';

function when(at: Date): string {
  return `${moment(at, 'UTC')} UTC`;
}

export function describeHistory(entries: HistoryEntry[]): string[] {
  if (entries.length === 0) return [words().noChanges];
  const shown = (value: unknown): string => (value === null ? words().empty : JSON.stringify(value));
  return entries.flatMap(({ at, kind, late, job, by, target, from, to, orders = [] }) => {
    const what = `${words().run[late ? 'late' : kind]} ${job}${by ? ` ${words().by(by)}` : ''}`;
    const parts = orders.map((order) => `    ${words().order} ${order.id}: ${order.from} -> ${order.to}`);
    return [`${when(at)}  ${what}  ${target}: ${shown(from)} -> ${shown(to)}`, ...parts];
  });
}

export function describeForgetting({ fault, removed, left }: Forgetting): string[] {
  if (!left) return [words().stopped, ...(fault ? [tell(fault)] : [])];
  const some = Object.entries(words().removed)
    .map(([kind, label]): [number | undefined, string] => [removed[kind as keyof Removed], label])
    .filter(([count]) => count);
  const lines = some.length > 0 ? [words().removedTitle, ...counted(some)] : [words().nothing];
  return [...lines, ...describeLeft(left), words().afterwards];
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
  const said = words();
  const places = [
    ...files.map(({ kind, path, job, searched }) => {
      const notes = [said.whose[kind], job && `${said.run.import} ${job}`, !searched && said.unsearched];
      return `  ${path} (${notes.filter(Boolean).join(', ')})`;
    }),
    ...friendImports.map((id) => `  ${said.details(id)}`),
  ];
  return [
    places.length > 0 && [said.leftTitle, ...places],
    sharedKeys.length > 0 && said.shared(sharedKeys),
    sharedRows > 0 && said.sharedRows(figure(sharedRows), expires ?? ''),
    untraced && said.untraced(expires ?? ''),
    unsearched.map(({ kind, job, count, expires }) =>
      kind === 'rows' ? said.damaged(figure(count), job, expires) : said.unreadable(expires),
    ),
  ].flatMap((lines) => lines || []);
}

export function describeForgettings(forgettings: Forgetting[]): string[] {
  if (forgettings.length === 0) return [words().nobody];
  return forgettings.map(
    ({ id, at, by, state }) => `${id}  ${when(at)}  ${nameOf(state)}${by ? `  ${words().by(by)}` : ''}`,
  );
}
