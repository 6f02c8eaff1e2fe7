import type { VNode } from 'preact';
import { post } from '../api.js';
import { useAction } from '../hooks.js';
import { Button } from '../parts/button.js';
import { FaultNotice } from '../parts/notice.js';
import type { SavedImport } from '../types.js';
import { useWords } from '../words/index.js';
import { savedPath } from './paths.js';

interface Props {
  saved: SavedImport;
  onChange(saved: SavedImport): void;
}

export function Folder({ saved: { name, folder, watch }, onChange }: Props): VNode {
  const t = useWords();
  const words = t.saved;
  const action = useAction();
  const turn = (): Promise<void> =>
    post<SavedImport>(`${savedPath(name)}/${watch ? 'unwatch' : 'watch'}`).then(onChange);
  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{words.folder}</h2>
          <p role="status">{watch ? words.watching(t.when(watch.since)) : words.notWatching}</p>
        </div>
        <Button busy={action.busy} onClick={() => action.run(turn)}>
          {watch ? words.unwatch : words.watch}
        </Button>
      </div>
      <FaultNotice fault={action.problem?.fault ?? watch?.fault} />
      <div>
        <p class="quiet">{words.folderHint}</p>
        <code class="path">{folder}</code>
      </div>
    </section>
  );
}
