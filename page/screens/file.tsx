import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { getPreview } from '../api.js';
import { useLoad } from '../hooks.js';
import { EncodingChoice } from '../parts/encoding-choice.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import { Loading, Screen } from '../parts/screen.js';
import { Select } from '../parts/select.js';
import { Table } from '../parts/table.js';
import { readDraft, saveDraft } from '../session.js';
import type { Options, Preview } from '../types.js';
import { useWords } from '../words/index.js';

export function FileScreen({ uploadId }: { uploadId: string }): VNode {
  const words = useWords().file;
  const [draft, setDraft] = useState(() => readDraft(uploadId));
  const [doubted, setDoubted] = useState(false);
  const { data: preview, problem } = useLoad(JSON.stringify(draft.options), () =>
    getPreview(uploadId, draft),
  );
  // The list of sheets stays, and keeps the focus, while another sheet loads or fails.
  const lastSeen = useRef<Preview | undefined>(undefined);
  lastSeen.current = preview ?? lastSeen.current;
  const { fileName, sheets = [], sheet } = lastSeen.current ?? {};

  function choose(options: Options): void {
    const next = { ...draft, options: { ...draft.options, ...options }, choice: undefined };
    saveDraft(uploadId, next);
    setDraft(next);
  }

  const unreadable = problem?.code === 'unreadable_encoding';
  const choosing = unreadable || doubted || draft.options.encoding !== undefined;
  const hasTable = preview !== undefined && preview.header.length > 0;
  return (
    <Screen step={1} title={words.title} lead={fileName}>
      {choosing && (
        <EncodingChoice
          uploadId={uploadId}
          chosen={draft.options.encoding}
          onChoose={(encoding) => choose({ encoding })}
        />
      )}
      {sheets.length > 1 && (
        <div class="fields">
          <Select
            label={words.sheet}
            value={String(draft.options.sheet ?? sheet)}
            options={sheets.map((name) => [name, name])}
            onChange={(name) => choose({ sheet: name })}
          />
        </div>
      )}
      {!preview && !problem && <Loading />}
      {(!unreadable || draft.options.encoding) && <ProblemNotice problem={problem} />}
      {preview && !hasTable && <Notice tone="warn">{words.emptySheet}</Notice>}
      {hasTable && (
        <section class="card">
          <div class="split">
            <h2>{words.firstRows}</h2>
            {preview.format === 'csv' && !draft.options.encoding && (
              <button type="button" class="link" aria-expanded={doubted} onClick={() => setDoubted(!doubted)}>
                {words.garbled}
              </button>
            )}
          </div>
          <Table label={words.firstRows} kind="preview" header={preview.header} rows={preview.rows} />
        </section>
      )}
      <div class="actions">
        <a class="button" href={draft.corrects ? `#/jobs/${draft.corrects}` : '#/'}>
          {words.another}
        </a>
        {hasTable && (
          <a class="button primary" href={`#/uploads/${uploadId}/columns`}>
            {words.next}
          </a>
        )}
      </div>
    </Screen>
  );
}
