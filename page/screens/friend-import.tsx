import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { Bar } from '../parts/bar.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { Table } from '../parts/table.js';
import { isLive } from '../state.js';
import type { FriendImport } from '../types.js';
import { useWords } from '../words/index.js';
import { RunScreen } from './run.js';

export function FriendImportScreen({ id }: { id: string }): VNode {
  const t = useWords();
  const words = t.friends;
  const path = `friend-imports/${id}`;
  const { data: list, problem } = useLoad(
    path,
    () => get<FriendImport>(path),
    (list) => isLive(list) || list.status === 'new',
  );
  if (!list) return <Waiting problem={problem} />;
  if (isLive(list)) {
    const progress = list.progress ?? { kind: 'friend_import', phase: 'queued', total: 0, processed: 0 };
    return <RunScreen path={path} name={list.title} progress={progress} problem={problem} />;
  }

  if (list.status === 'new') {
    return (
      <Screen title={words.title} lead={list.title}>
        <Notice tone="warn">{words.notStarted}</Notice>
      </Screen>
    );
  }

  const { status, stats, note } = list;
  const count = (outcome: keyof typeof words.outcomes): { label: string; count: number } => ({
    label: words.outcomes[outcome],
    count: stats?.[outcome] ?? 0,
  });
  // A failure's note ends with its code.
  const code = /\((\w+)\)$/.exec(note ?? '')?.[1] ?? 'internal_error';
  return (
    <Screen
      title={status === 'completed' ? words.done : words.failed}
      lead={`${list.title} · ${t.when(list.createdAt)}`}
    >
      {status === 'failed' && (
        <ProblemNotice problem={{ code: code === 'missing_column' ? 'no_ids' : code, detail: note ?? '' }} />
      )}
      {Boolean(stats?.total) && (
        <section class="card">
          <h2>{t.rows(stats?.total)}</h2>
          <Bar
            parts={[
              { tone: 'good', ...count('insert') },
              { tone: 'same', ...count('exist') },
              { tone: 'apart', ...count('undefined') },
              { tone: 'bad', ...count('error_format') },
            ]}
          />
        </section>
      )}
      <Rejected path={path} />
      <div class="actions">
        <a class="button primary" href="#/friends">
          {words.more}
        </a>
      </div>
    </Screen>
  );
}

function Rejected({ path }: { path: string }): VNode | null {
  const words = useWords().friends;
  const { data } = useLoad(path, () =>
    get<{ items: { text: string; status: 'undefined' | 'error_format' }[] }>(`${path}/rejected`),
  );
  if (!data?.items.length) return null;
  return (
    <section class="card">
      <h2>{words.rejected}</h2>
      <Table
        label={words.rejected}
        kind="plain"
        header={[words.id, words.why]}
        rows={data.items.map(({ text, status }) => [text, words.outcomes[status]])}
      />
    </section>
  );
}
