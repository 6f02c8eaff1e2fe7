import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { get, post, upload } from '../api.js';
import { go, useAction, useLoad } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { ImportList } from '../parts/import-list.js';
import { ProblemNotice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { stateOf } from '../state.js';
import type { FriendImport, Paged } from '../types.js';
import { useWords } from '../words/index.js';

export function FriendsScreen(): VNode {
  const t = useWords();
  const words = t.friends;
  const adding = useAction();
  const [pasted, setPasted] = useState('');
  const [file, setFile] = useState<{ uploadId: string; name: string }>();
  const { data: earlier } = useLoad('lists', () => get<Paged<FriendImport>>('friend-imports', { limit: 10 }));
  const ready = file !== undefined || pasted.trim() !== '';

  async function add(): Promise<void> {
    if (!ready) return;
    const list = new File(
      [
        pasted
          .trim()
          .split(/[\s,;]+/)
          .join('\n'),
      ],
      'pasted.csv',
    );
    const body = file
      ? { uploadId: file.uploadId }
      : { uploadId: await upload(list), title: words.pastedName };
    go(`friends/${(await post<FriendImport>('friend-imports', body)).id}`);
  }

  return (
    <Screen title={words.title} lead={words.lead}>
      <section class="card">
        <div class="field">
          <label for="ids">{words.paste}</label>
          <textarea
            id="ids"
            rows={5}
            spellcheck={false}
            aria-describedby="ids-hint"
            value={pasted}
            onInput={({ currentTarget }) => {
              setPasted(currentTarget.value);
              setFile(undefined);
            }}
          />
          <p id="ids-hint" class="quiet">
            {words.hint}
          </p>
        </div>
        <DropZone
          title={file ? words.ready(file.name) : words.orFile}
          hint={t.upload.formats}
          button={file ? t.file.another : t.upload.choose}
          onUploaded={(uploadId, name) => {
            setFile({ uploadId, name });
            setPasted('');
          }}
        />
      </section>
      <ProblemNotice problem={adding.problem} />
      <div class="actions">
        <button
          type="button"
          class="button primary"
          aria-disabled={adding.busy || !ready}
          onClick={() => adding.run(add)}
        >
          {words.add}
        </button>
      </div>
      {earlier && earlier.items.length > 0 && (
        <section class="card">
          <h2>{words.earlier}</h2>
          <ImportList
            entries={earlier.items.map((list) => ({
              href: `#/friends/${list.id}`,
              name: list.title,
              createdAt: list.createdAt,
              counts: words.added(list.stats?.insert ?? 0),
              state: stateOf(list),
            }))}
          />
        </section>
      )}
    </Screen>
  );
}
