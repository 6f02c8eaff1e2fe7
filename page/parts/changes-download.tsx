import type { VNode } from 'preact';
import { download } from '../api.js';
import { downloadName } from '../download-name.js';
import { useAction } from '../hooks.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';
import { Button } from './button.js';
import { FaultNotice } from './notice.js';

export function ChangesDownload({ job: { id, fileName, stats, undo } }: { job: Job }): VNode | null {
  const { result: words, language } = useWords();
  const saving = useAction();
  // The changes are kept for as long as the old values are.
  if (!(stats?.updated || stats?.late?.updated) || (undo.state === 'none' && !undo.until)) return null;
  const name = downloadName({ id, fileName }, words.changesFile);
  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{words.changes}</h2>
          <p class="quiet">{words.changesText}</p>
        </div>
        <Button
          busy={saving.busy}
          onClick={() => saving.run(() => download(`jobs/${id}/changes`, name, { language }))}
        >
          {words.downloadChanges}
        </Button>
      </div>
      <FaultNotice fault={saving.problem?.fault} />
    </section>
  );
}
