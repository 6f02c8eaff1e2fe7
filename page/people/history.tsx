import type { VNode } from 'preact';
import { post } from '../api.js';
import { dotted } from '../byline.js';
import { useLoad } from '../hooks.js';
import { FaultNotice } from '../parts/notice.js';
import { Loading } from '../parts/screen.js';
import { Table } from '../parts/table.js';
import { Value } from '../parts/value.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { FriendChange } from '../types.js';
import { useWords } from '../words/index.js';

/** Groups the changes by the import or undo that made them. */
function byRun(changes: FriendChange[]): (FriendChange & { key: string; all: FriendChange[] })[] {
  const runs = new Map<string, ReturnType<typeof byRun>[number]>();
  for (const change of changes) {
    const key = `${change.job} ${change.kind} ${change.at}`;
    const run = runs.get(key) ?? { ...change, key, all: [] };
    run.all.push(change);
    runs.set(key, run);
  }
  return [...runs.values()];
}

export function FriendHistory({ id }: { id: string }): VNode {
  const t = useWords();
  const words = t.people;
  const { targets } = useShop();
  const { data, problem } = useLoad(id, () =>
    post<{ items: FriendChange[] }>('friends/history', { friend: id }),
  );
  if (problem?.code === 'friend_not_found' || data?.items.length === 0) return <p>{words.noChanges}</p>;
  if (!data) return problem ? <FaultNotice fault={problem.fault} /> : <Loading />;

  return (
    <>
      <h3>{words.changes}</h3>
      {byRun(data.items).map(({ key, job, kind, late, at, by, fileName, all }) => (
        <div key={key} class="change">
          <p>
            <span class={`badge ${kind === 'undo' ? 'undone' : 'success'}`}>{words.kinds[kind]}</span>{' '}
            <a href={`#/jobs/${job}`}>{fileName || `#${job}`}</a>{' '}
            <span class="quiet">{dotted(t.when(at), late && t.waiting.badge, by && t.by.someone(by))}</span>
          </p>
          <Table
            label={dotted(words.kinds[kind], fileName)}
            kind="changes"
            header={[t.check.field, words.from, words.to]}
            rows={all.flatMap(({ target, from, to, orders = [] }) => [
              [
                targetLabel(t, targets, target),
                <Value key="from" of={from} target={target} />,
                <Value key="to" of={to} target={target} />,
              ],
              ...orders.map((order) =>
                [`↳ ${t.effects.order(order.id)}`, order.from, order.to].map((text, at) => (
                  <span key={at} class="quiet">
                    {text}
                  </span>
                )),
              ),
            ])}
          />
        </div>
      ))}
    </>
  );
}
