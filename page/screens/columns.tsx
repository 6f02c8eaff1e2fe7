import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Code, say } from '../../words/index.js';
import { post } from '../api.js';
import { NewTargets, withNewTargets } from '../attributes/new-targets.js';
import { dotted } from '../byline.js';
import {
  type Choices,
  choicesOf,
  filledIn,
  flawOf,
  specOf,
  usableColumns,
  visibleChoices,
} from '../choices.js';
import { Column } from '../columns/column.js';
import { Constants } from '../columns/constants.js';
import { Keys } from '../columns/keys.js';
import { Orders } from '../columns/orders.js';
import { useReview } from '../columns/review.js';
import { AddCondition, Rows } from '../columns/rows.js';
import { withoutIdleIds } from '../counting.js';
import {
  checkDraft,
  type Draft,
  getPreview,
  isNoDraftNow,
  readDraft,
  readingOf,
  saveDraft,
  sheetOf,
  withSheet,
} from '../draft.js';
import { go, useAction, useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { useShop } from '../shop.js';
import type { Job, Preview } from '../types.js';
import { useWords } from '../words/index.js';

const SAMPLES = 3;
const KEY_REMARKS: Code[] = ['proposed.other_people', 'proposed.member_number'];

export function ColumnsScreen({ uploadId }: { uploadId: string }): VNode {
  const { data: preview, problem } = useLoad(uploadId, () => getPreview(uploadId, readDraft(uploadId)));
  return preview ? <Form uploadId={uploadId} preview={preview} /> : <Waiting problem={problem} />;
}

function Form({ uploadId, preview }: { uploadId: string; preview: Preview }): VNode {
  const t = useWords();
  const words = t.columns;
  const { header, rows, proposal, sheet } = preview;
  const [draft, setDraft] = useState<Draft>(() => ({ ...readDraft(uploadId), sheet }));
  const [tried, setTried] = useState(false);
  const checking = useAction();
  const targets = withNewTargets(useShop().targets, sheetOf(draft).choices?.mappings);

  const columns = usableColumns(header);
  const proposed = choicesOf({ ...proposal, options: { ...proposal.options, corrects: draft.corrects } });
  const choices = withoutIdleIds(
    visibleChoices(sheetOf(draft).choices ?? proposed, columns, targets),
    targets,
  );
  const reading = readingOf(draft, preview);
  const { review, problem, questions, openQuestions } = useReview(uploadId, choices, reading);
  const [unanswered] = review?.questions ?? [];
  const flaw = flawOf(t, choices, targets);
  const complaint =
    flaw ??
    (unanswered &&
      (unanswered.code === 'all_or_new' ? t.orders.needAnswer : words.needAnswer(unanswered.csvColumn)));
  const editing = {
    choices,
    onChange(next: Choices): void {
      setTried(false);
      setDraft(saveDraft(uploadId, withSheet({ ...readDraft(uploadId), sheet }, { choices: next })));
    },
  };

  function cellsOf(column: string): string[] {
    const at = header.indexOf(column);
    return [...new Set(rows.flatMap((row) => row[at] || []))].slice(0, SAMPLES);
  }

  async function check(): Promise<void> {
    setTried(true);
    if (flaw || (await openQuestions()).length > 0) return;
    const { jobId } = sheetOf({ ...readDraft(uploadId), sheet });
    const send = (id?: number): Promise<Job> =>
      checkDraft(uploadId, id, specOf(filledIn(choices, targets), reading), t.language);
    const job = await send(jobId).catch((error) =>
      jobId && isNoDraftNow(error) ? send() : Promise.reject(error),
    );
    go(`jobs/${job.id}`);
  }

  const remarks = proposal.reasons.filter(({ code }) => KEY_REMARKS.includes(code));
  const timestamp = proposal.reasons.find(({ code }) => code === 'proposed.timestamp');
  const lead = dotted(preview.fileName, preview.sheets.length > 1 && sheet, words.source[proposal.source]);
  return (
    <Screen step={2} title={words.title} lead={lead}>
      <Keys
        columns={columns}
        review={review}
        proposed={proposed}
        remarks={remarks.map((remark) => say(remark, t.language))}
        {...editing}
      />
      <Orders review={review} {...editing} />
      <Rows review={review} {...editing} />
      <section class="card">
        <h2>{words.mapTitle}</h2>
        {timestamp && <p class="tip">{say(timestamp, t.language)}</p>}
        <div>
          <NewTargets mappings={choices.mappings}>
            {columns.map((column) => (
              <Column
                key={column}
                column={column}
                columns={columns}
                cells={cellsOf(column)}
                review={review}
                questions={questions.filter(({ csvColumn }) => csvColumn === column)}
                proposeAttribute={() =>
                  post(`uploads/${uploadId}/attribute`, { csvColumn: column, options: reading })
                }
                {...editing}
              />
            ))}
          </NewTargets>
          <Constants {...editing} />
          <AddCondition columns={columns} cellsOf={cellsOf} {...editing} />
        </div>
        {columns.length < header.length && <p class="quiet">{words.unusable}</p>}
      </section>
      {tried && complaint && <Notice tone="bad">{complaint}</Notice>}
      <FaultNotice fault={((tried && checking.problem) || problem)?.fault} />
      <div class="actions">
        <a class="button" href={`#/uploads/${uploadId}`}>
          {t.back}
        </a>
        <Button look="button primary" busy={checking.busy} onClick={() => checking.run(check)}>
          {words.next}
        </Button>
      </div>
    </Screen>
  );
}
