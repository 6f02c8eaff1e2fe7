import type { VNode } from 'preact';
import { go } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { Screen } from '../parts/screen.js';
import { useWords } from '../words/index.js';

export function UploadScreen(): VNode {
  const { upload } = useWords();
  return (
    <Screen step={1} title={upload.title} lead={upload.lead}>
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
