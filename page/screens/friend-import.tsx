import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { download, get } from '../api.js';
import { dotted } from '../byline.js';
import { useAction, useLoad } from '../hooks.js';
import { Bar } from '../parts/bar.js';
import { Button } from '../parts/button.js';
import { useListName } from '../parts/import-list.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Pages } from '../parts/pages.js';
import { Screen, Waiting } from '../parts/screen.js';
import { usePasted } from '../pasted.js';
import { isLive } from '../state.js';
import type { FriendImport, RejectedPage } from '../types.js';
import { useWords } from '../words/index.js';
import { RunScreen } from './run.js';

export function FriendImportScreen({ id }: { id: string }): VNode {
  const t = useWords();
  const words = t.friends;
  const path = `friend-imports/${id}`;
  const nameOf = useListName();
  const pasted = usePasted();
  const { data: list, problem } = useLoad(
    path,
    () => get<FriendImport>(path),
    (list) => isLive(list) || list.status === 'new',
  );
  const isDone = list?.status === 'completed';
  useLayoutEffect(() => {
    if (isDone && pasted.read().sentAs === list.id) pasted.keep({ text: '' });
  }, [isDone]);

  if (!list) return <Waiting problem={problem} />;
  const name = nameOf(list);
  if (isLive(list)) {
    const progress = list.progress ?? { kind: 'friend_import', phase: 'queued', total: 0, processed: 0 };
    return (
      <RunScreen
        path={path}
        name={name}
        progress={progress}
        workerSeen={list.workerSeen}
        unheard={list.asked}
        problem={problem}
      />
    );
  }
  if (list.status === 'new') {
    return (
      <Screen title={words.title} lead={name}>
        <Notice tone="warn">{words.notStarted}</Notice>
      </Screen>
    );
  }

  const { stats, createdAt } = list;
  const count = (outcome: keyof typeof words.outcomes): { label: string; count: number } => ({
    label: words.outcomes[outcome],
    count: stats?.[outcome] ?? 0,
  });
  return (
    <Screen title={isDone ? words.done : words.failed} lead={dotted(name, createdAt && t.when(createdAt))}>
      {!isDone && <FaultNotice fault={list.fault} stored={list.note} />}
      {Boolean(stats?.total) && (
        <section class="card">
          <h2>{t.rows(stats?.total)}</h2>
          <Bar
            parts={[
              { tone: 'good', ...count('insert') },
              { tone: 'same', ...count('exist') },
              { tone: 'apart', ...count('undefined') },
              { tone: 'bad', ...count('error_format') },
              { tone: 'none', ...count('new') },
            ]}
          />
        </section>
      )}
      <Rejected path={path} list={list} />
      <div class="actions">
        <a class="button primary" href="#/friends">
          {isDone ? words.more : words.retry}
        </a>
      </div>
    </Screen>
  );
}

function Rejected({ path, list }: { path: string; list: FriendImport }): VNode {
  const t = useWords();
  const words = t.friends;
  const { language } = t;
  const saving = useAction();
  const save = (): Promise<void> => download(`${path}/errors`, `${words.fileName}-${list.id}`, { language });
  return (
    <Pages
      variant={language}
      load={(after) => get<RejectedPage>(`${path}/rejected`, { after, limit: 20, language })}
    >
      {({ items }, turning) =>
        items.length === 0 ? null : (
          <section class="card">
            <div class="split">
              <h2>{words.rejected}</h2>
              <Button busy={saving.busy} onClick={() => saving.run(save)}>
                {words.download}
              </Button>
            </div>
            <FaultNotice fault={saving.problem?.fault} />
            <ol class="skipped" aria-live="polite">
              {items.map(({ text, message }, at) => (
                <li key={at}>
                  <b>{text || t.empty}</b>
                  <p class="quiet">{message}</p>
                </li>
              ))}
            </ol>
            {turning}
          </section>
        )
      }
    </Pages>
  );
}
