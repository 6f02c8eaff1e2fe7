import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { post, upload } from '../api.js';
import { go, useAction } from '../hooks.js';
import { Button } from '../parts/button.js';
import { DropZone } from '../parts/drop-zone.js';
import { Field } from '../parts/fields.js';
import { FriendImportList, PASTED_FILE } from '../parts/import-list.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { usePasted } from '../pasted.js';
import { useShop } from '../shop.js';
import type { FriendImport } from '../types.js';
import { useWords } from '../words/index.js';

export function FriendsScreen(): VNode {
  const t = useWords();
  const words = t.friends;
  const { language } = t;
  const shop = useShop();
  const adding = useAction();
  const pasted = usePasted();
  const [text, setText] = useState(() => pasted.read().text);
  const [file, setFile] = useState<{ uploadId: string; name: string }>();
  const hasText = text.trim() !== '';

  async function add(): Promise<void> {
    const body = file
      ? { uploadId: file.uploadId, options: { language } }
      : {
          uploadId: await upload(new File([text], PASTED_FILE)),
          title: words.pastedName,
          options: { language, headerRow: 0 },
        };
    const { id } = await post<FriendImport>('friend-imports', body);
    if (!file) pasted.keep({ text, sentAs: id });
    go(`friends/${id}`);
  }

  return (
    <Screen title={words.title} lead={words.lead}>
      <section class="card">
        <Field label={words.paste}>
          {(id) => (
            <>
              <textarea
                id={id}
                rows={5}
                spellcheck={false}
                aria-describedby={`${id}-hint`}
                value={text}
                onInput={({ currentTarget }) => {
                  setText(currentTarget.value);
                  pasted.keep({ text: currentTarget.value });
                }}
              />
              <p id={`${id}-hint`} class="quiet">
                {words.hint}
              </p>
            </>
          )}
        </Field>
        <DropZone
          title={file ? words.ready(file.name) : words.orFile}
          hint={t.upload.formats}
          button={file ? t.file.another : t.upload.choose}
          onUploaded={(uploadId, name) => setFile({ uploadId, name })}
        />
        {file && hasText && (
          <Notice tone="warn">
            {words.fileWins}{' '}
            <Button look="link" onClick={() => setFile(undefined)}>
              {words.usePasted}
            </Button>
          </Notice>
        )}
      </section>
      <FaultNotice fault={adding.problem?.fault} />
      <div class="actions">
        <p class="quiet into">{t.check.into(shop.name)}</p>
        <Button
          look="button primary"
          busy={adding.busy || !(file || hasText)}
          onClick={() => adding.run(add)}
        >
          {words.add}
        </Button>
      </div>
      <FriendImportList />
    </Screen>
  );
}
