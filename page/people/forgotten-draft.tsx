import type { VNode } from 'preact';
import { post } from '../api.js';
import type { JobAction } from '../job-action.js';
import { Button } from '../parts/button.js';
import { FaultNotice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';

/** Its upload held a forgotten person, so nothing is left but to discard it. */
export function ForgottenDraftScreen({ job, action }: { job: Job; action: JobAction }): VNode {
  const { forget, check } = useWords();
  const discard = (): void => action.act(() => post(`jobs/${job.id}/discard`));
  return (
    <Screen title={forget.draftTitle} lead={job.fileName ?? undefined}>
      <FaultNotice fault={action.problem?.fault} />
      <p class="card">{forget.draftText}</p>
      <div class="actions">
        <Button look="button primary" busy={action.busy} onClick={discard}>
          {check.discard}
        </Button>
      </div>
    </Screen>
  );
}
