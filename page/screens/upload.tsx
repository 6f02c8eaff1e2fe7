import type { VNode } from 'preact';
import { get } from '../api.js';
import { go, useLoad } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { ProblemNotice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { useWords } from '../words/index.js';

export function UploadScreen(): VNode {
  const { upload } = useWords();
  // Shows an expired link now, not after a long upload.
  const { problem } = useLoad('targets', () => get('targets'));
  return (
    <Screen step={1} title={upload.title} lead={upload.lead}>
      <ProblemNotice problem={problem} />
      <DropZone
        main
        title={upload.drop}
        hint={upload.formats}
        button={upload.choose}
        onUploaded={(id) => go(`uploads/${id}`)}
      />
      <dl class="promises">
        {upload.promises.map(([title, text]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd class="quiet">{text}</dd>
          </div>
        ))}
      </dl>
    </Screen>
  );
}
