import type { VNode } from 'preact';
import { post } from '../api.js';
import { bylineOf, dotted } from '../byline.js';
import { isSameChoice, useAnswers } from '../check/answers.js';
import { Changes } from '../check/changes.js';
import { faultGroups } from '../check/cures.js';
import { Faults } from '../check/faults.js';
import { FixList } from '../check/fix-list.js';
import { useFixFaults } from '../check/fixes.js';
import { Reading } from '../check/reading.js';
import { Statuses } from '../check/statuses.js';
import { Rechecked, Warnings } from '../check/warnings.js';
import { WaysOn } from '../check/ways-on.js';
import { type Choices, choicesOf, specOf } from '../choices.js';
import { checkDraft, rememberJob } from '../draft.js';
import { go } from '../hooks.js';
import type { JobAction, Starting } from '../job-action.js';
import { checkAgain } from '../job-action.js';
import { Button } from '../parts/button.js';
import { ConfirmedButton } from '../parts/confirm.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Outcomes } from '../parts/outcomes.js';
import { Screen } from '../parts/screen.js';
import { Skipped } from '../parts/skipped.js';
import { useShop } from '../shop.js';
import { completedReport } from '../state.js';
import type { Job } from '../types.js';
import { WaitOffer } from '../waiting/offer.js';
import { useWords } from '../words/index.js';

interface Props {
  job: Job;
  action: JobAction;
  starting: Starting;
}

export function CheckScreen({ job, action, starting }: Props): VNode {
  const { act } = action;
  const t = useWords();
  const words = t.check;
  const { language } = t;
  const shop = useShop();
  const { check, validation, uploadId } = job;
  const error = check && validation?.error;
  const report = completedReport(job);
  // Only a draft's spec is the page's to change, and only a checked one is known to be well formed.
  const checked = report || uploadId ? choicesOf(job) : undefined;
  const [answers, setAnswers] = useAnswers(job.id, checked);
  const isMended = answers && !isSameChoice(answers, checked);
  const editing = uploadId && checked ? { choices: answers ?? checked, onChange: setAnswers } : undefined;
  const fixFaults = useFixFaults(answers, report ?? undefined);
  const mending = editing && { ...editing, jobId: job.id, fixFaults };
  const groups = report && checked ? faultGroups(t, shop, report, checked) : [];

  const changing = (report?.willUpdate ?? 0) + (report?.removedFrom ?? 0);
  const countsStrangers = Boolean(report?.noMatch) && groups.some(({ column }) => column);

  const recheck = (): void => act(() => checkAgain(job, language));
  const checkWith = (choices: Choices): void =>
    act(async () => {
      const checking = await checkDraft(uploadId ?? '', job.id, specOf(choices), language);
      setAnswers(undefined);
      return checking;
    });
  const discard = (): void => act(() => post(`jobs/${job.id}/discard`).then(() => void go('history')));
  const apply = isMended && (
    <Button look="button primary" busy={action.busy} onClick={() => checkWith(answers)}>
      {t.mend.apply}
    </Button>
  );
  // The check that is shown is of a file or of fields that have changed since.
  const isVoid = /^check_outdated\.(file|account)$/.test(action.problem?.fault.code ?? '');

  return (
    <Screen step={3} title={words.title} lead={dotted(job.fileName, bylineOf(t, job), words.nothingYet)}>
      <FaultNotice fault={action.problem?.fault} />
      {error && <FaultNotice fault={check.fault} stored={error.message} />}
      {editing && uploadId && checked && check?.fault && (
        <WaysOn
          fault={check.fault}
          uploadId={uploadId}
          checked={checked}
          editing={editing}
          busy={action.busy}
          onCheck={checkWith}
        />
      )}
      {!report && !error && <Notice tone="warn">{words.notChecked}</Notice>}
      {report && check && (
        <>
          <Rechecked job={job} insteadOf={starting.insteadOf} />
          <Warnings job={job} report={report} onCheck={recheck} />
          <Outcomes
            report={report}
            updated={{ label: t.outcomes.willUpdate, count: report.willUpdate ?? 0 }}
            note={words.at(t.when(check.at))}
            mappings={job.mappings}
          />
          {editing && checked && (
            <Statuses report={report} checked={checked} editing={editing}>
              {apply && groups.length === 0 && <div class="actions">{apply}</div>}
            </Statuses>
          )}
          <Skipped job={job} report={report}>
            {editing && groups.some(({ settings, types }) => types || settings.length > 0) && (
              <p class="tip">{t.mend.lead}</p>
            )}
            {groups.map((group) => (
              <Faults key={`${group.reason} ${group.column}`} group={group} mending={mending} />
            ))}
            {countsStrangers && <p class="quiet">{t.mend.withStrangers}</p>}
            {apply && <div class="actions">{apply}</div>}
          </Skipped>
          <WaitOffer report={report} editing={editing}>
            {apply && <div class="actions">{apply}</div>}
          </WaitOffer>
          {changing > 0 && <Changes report={report} mappings={job.mappings} />}
          <Reading job={job} report={report} />
        </>
      )}
      <FixList checked={checked?.options.fixes} editing={editing} />
      <div class="actions">
        <p class="quiet into">{words.into(shop.name)}</p>
        {editing && uploadId && (
          <>
            <ConfirmedButton
              label={words.discard}
              title={words.discardTitle}
              text={words.discardText}
              yes={words.discardYes}
              no={words.discardNo}
              onYes={discard}
            />
            <Button
              onClick={() => {
                rememberJob(uploadId, job, editing.choices);
                go(`uploads/${uploadId}/columns`);
              }}
            >
              {words.change}
            </Button>
          </>
        )}
        {apply || (
          <Button
            look="button primary"
            busy={action.busy}
            onClick={report && !isVoid ? starting.start : recheck}
          >
            {report && !isVoid ? words.start(changing) : words.run}
          </Button>
        )}
      </div>
    </Screen>
  );
}
