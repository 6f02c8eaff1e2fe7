import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { getPreview, post } from '../api.js';
import { flawOf, usableColumns, visibleChoice } from '../choice.js';
import { go, useAction, useLoad } from '../hooks.js';
import { ColumnRow } from '../parts/column-row.js';
import { ProblemNotice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { Select } from '../parts/select.js';
import { type Draft, readDraft, saveDraft } from '../session.js';
import { targetOption, useTargets } from '../targets.js';
import type { Job, MappingInput, UniqueKeyInput } from '../types.js';
import { useWords } from '../words/index.js';

const SAMPLES = 3;

export function ColumnsScreen({ uploadId }: { uploadId: string }): VNode {
  const t = useWords();
  const words = t.columns;
  const [draft, setDraft] = useState(() => readDraft(uploadId));
  const [tried, setTried] = useState(false);
  const checking = useAction();
  const { data: preview, problem } = useLoad(uploadId, () => getPreview(uploadId, draft));
  const { data: targets, problem: targetsProblem } = useTargets();
  if (!preview || !targets) return <Waiting problem={problem ?? targetsProblem} />;

  const { header, rows, proposal } = preview;
  const columns = usableColumns(header);
  const choice = visibleChoice(draft.choice ?? proposal, columns, targets);
  const key = choice.uniqueKey ?? { csvColumn: '', field: '' };
  const flaw = flawOf(t, choice, targets, draft);

  function change(changes: Partial<Draft>): void {
    saveDraft(uploadId, { ...draft, ...changes });
    setDraft({ ...draft, ...changes });
  }

  function setKey(changes: Partial<UniqueKeyInput>): void {
    change({ choice: { ...choice, uniqueKey: { ...key, ...changes } } });
  }

  function setMapping(column: string, mapping: MappingInput | undefined): void {
    const others = choice.mappings.filter(({ csvColumn }) => csvColumn !== column);
    change({ choice: { ...choice, mappings: mapping ? [...others, mapping] : others } });
  }

  function samplesOf(column: string): string[] {
    const cells = rows.flatMap((row) => row[header.indexOf(column)] || []);
    return [...new Set(cells)].slice(0, SAMPLES);
  }

  async function check(): Promise<void> {
    setTried(true);
    if (flaw) return;
    const job = await post<Job>('jobs', { uploadId, ...choice });
    await post(`jobs/${job.id}/dry-run`, draft.options);
    go(`jobs/${job.id}`);
  }

  return (
    <Screen step={2} title={words.title} lead={words.source[proposal.source]}>
      <section class="card">
        <h2>{words.keyTitle}</h2>
        <div class="fields">
          <Select
            label={words.keyColumn}
            value={key.csvColumn}
            options={['', ...columns].map((column) => [column, column || words.choose])}
            onChange={(csvColumn) => setKey({ csvColumn })}
          />
          <Select
            label={words.keyField}
            value={key.field}
            options={['', ...targets.keys].map((name) => [
              name,
              name ? targetOption(t, targets, name) : words.choose,
            ])}
            onChange={(field) => setKey({ field })}
          />
        </div>
        <label class="tick">
          <input
            type="checkbox"
            checked={draft.options.duplicates === 'reject'}
            onChange={({ currentTarget }) =>
              change({
                options: { ...draft.options, duplicates: currentTarget.checked ? 'reject' : undefined },
              })
            }
          />
          {words.rejectRepeats}
        </label>
      </section>
      <section class="card">
        <h2>{words.mapTitle}</h2>
        <div>
          {columns.map((column) => (
            <ColumnRow
              key={column}
              column={column}
              samples={samplesOf(column)}
              isKey={column === key.csvColumn}
              mapping={choice.mappings.find(({ csvColumn }) => csvColumn === column)}
              targets={targets}
              onChange={(mapping) => setMapping(column, mapping)}
            />
          ))}
        </div>
        {columns.length < header.length && <p class="quiet">{words.unusable}</p>}
      </section>
      {tried && flaw && (
        <p class="notice bad" role="alert">
          {flaw}
        </p>
      )}
      <ProblemNotice problem={checking.problem} />
      <div class="actions">
        <a class="button" href={`#/uploads/${uploadId}`}>
          {t.back}
        </a>
        <button
          type="button"
          class="button primary"
          aria-disabled={checking.busy}
          onClick={() => checking.run(check)}
        >
          {words.next}
        </button>
      </div>
    </Screen>
  );
}
