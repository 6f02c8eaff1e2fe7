import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { say } from '../../words/index.js';
import { type Draft, getPreview, previewQuery, readDraft, saveDraft, sheetOf, withSheet } from '../draft.js';
import { useLoad, useOnceTrue } from '../hooks.js';
import { Button } from '../parts/button.js';
import { EncodingChoice } from '../parts/encoding-choice.js';
import { Select } from '../parts/fields.js';
import { HeaderChoice } from '../parts/header-choice.js';
import { FaultNotice } from '../parts/notice.js';
import { Loading, Screen } from '../parts/screen.js';
import { Table } from '../parts/table.js';
import { useWords } from '../words/index.js';

export function FileScreen({ uploadId }: { uploadId: string }): VNode {
  const t = useWords();
  const words = t.file;
  const [draft, setDraft] = useState(() => readDraft(uploadId));
  const [doubtsText, setDoubtsText] = useState(false);
  const [doubtsHeader, setDoubtsHeader] = useState(false);
  const {
    data: preview,
    latest,
    problem,
  } = useLoad(JSON.stringify(previewQuery(draft)), () => getPreview(uploadId, draft));
  // The list of sheets stays, and keeps the focus, while another sheet loads or fails.
  const known = useRef<{ fileName?: string; sheets?: string[] }>({});
  known.current = { ...known.current, ...problem?.about, ...latest };
  const { fileName, sheets = [] } = known.current;
  const sheet = draft.sheet ?? latest?.sheet ?? sheets[0];
  const shown = latest?.sheet === sheet ? latest : undefined;
  const headerRow = sheetOf({ ...draft, sheet }).headerRow ?? shown?.headerRow;

  const change = (next: Draft): void => setDraft(saveDraft(uploadId, next));
  /** The columns' names may change with how the file is read, so their choices begin anew. */
  const reread = (changes: Partial<Draft>, row?: number): void =>
    change(withSheet({ ...draft, sheet, ...changes }, { headerRow: row, choices: undefined }));

  const unreadable = problem?.code === 'unreadable_encoding';
  const asksEncoding = useOnceTrue(unreadable || draft.encoding !== undefined) || doubtsText;
  const asksHeader = useOnceTrue(headerRow !== undefined && headerRow !== 1) || doubtsHeader;
  const asksDelimiter = doubtsText || draft.delimiter !== undefined;
  const whySheet = preview?.proposal.reasons.find(({ code }) => code === 'proposed.sheet');
  return (
    <Screen step={1} title={words.title} lead={fileName}>
      {asksEncoding && (
        <EncodingChoice
          uploadId={uploadId}
          chosen={draft.encoding}
          onChoose={(encoding) => reread({ encoding })}
        />
      )}
      {(sheets.length > 1 || asksHeader || asksDelimiter) && (
        <div class="fields">
          {sheets.length > 1 && (
            <Select
              label={words.sheet}
              value={sheet ?? ''}
              options={sheets.map((name) => [name, name])}
              onChange={(name) => change({ ...draft, sheet: name })}
            />
          )}
          {asksHeader && shown && !shown.isLog && (
            <HeaderChoice
              key={sheet}
              top={shown.top}
              row={headerRow ?? 0}
              onChoose={(row) => reread({}, row)}
            />
          )}
          {asksDelimiter && (
            <Select
              label={words.delimiter}
              value={draft.delimiter ?? ''}
              options={Object.entries(words.delimiters)}
              onChange={(delimiter) => reread({ delimiter: delimiter || undefined })}
            />
          )}
        </div>
      )}
      {whySheet && <p class="quiet">{say(whySheet, t.language)}</p>}
      {!preview && !problem && <Loading />}
      {(!unreadable || draft.encoding) && <FaultNotice fault={problem?.fault} fileName={fileName} />}
      {!shown && sheetOf(draft).headerRow !== undefined && problem && (
        <Button look="link" onClick={() => reread({})}>
          {words.wrongHeader}
        </Button>
      )}
      {preview && (
        <section class="card">
          <div class="split">
            <h2>{words.firstRows}</h2>
            <span class="tools">
              {!preview.isLog && (doubtsHeader || !asksHeader) && (
                <Button look="link" expanded={doubtsHeader} onClick={() => setDoubtsHeader(!doubtsHeader)}>
                  {words.wrongHeader}
                </Button>
              )}
              {preview.format === 'csv' && (
                <Button look="link" expanded={doubtsText} onClick={() => setDoubtsText(!doubtsText)}>
                  {words.garbled}
                </Button>
              )}
            </span>
          </div>
          <Table
            label={words.firstRows}
            kind="preview"
            header={[words.rowNumber, ...preview.header]}
            rows={preview.rows.map((cells, at) => [preview.rowNumbers[at], ...cells])}
          />
        </section>
      )}
      <div class="actions">
        <a class="button" href={draft.corrects ? `#/jobs/${draft.corrects}` : '#/'}>
          {words.another}
        </a>
        {preview && (
          <a class="button primary" href={`#/uploads/${uploadId}/columns`}>
            {words.next}
          </a>
        )}
      </div>
    </Screen>
  );
}
