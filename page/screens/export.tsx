import type { VNode } from 'preact';
import { get } from '../api.js';
import { Chooser } from '../export/chooser.js';
import { go, useLoad } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { Notice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import type { Rights } from '../types.js';
import { useWords } from '../words/index.js';
export function ExportScreen(): VNode {
  const words = useWords().exporting;
  const { data: rights, problem } = useLoad('rights', () => get<Rights>('rights'));
  if (!rights) return <Waiting problem={problem} />;
  // Swedish writes a day as ISO does.
  const fileName = `${words.fileName}-${new Date().toLocaleDateString('sv')}`;
  return (
    <Screen title={words.title} lead={words.lead}>
      {rights.export ? (
        <>
          <section class="card">
            <h2>{words.which}</h2>
            <Chooser choice={{}} formats={['xlsx', 'csv', 'ids']} fileName={fileName} />
          </section>
          <dl class="promises">
            {words.promises.map(([title, text]) => (
              <div key={title}>
                <dt>{title}</dt>
                <dd class="quiet">{text}</dd>
              </div>
            ))}
          </dl>
          <DropZone
            title={words.drop}
            hint={words.dropHint}
            button={words.dropChoose}
            onUploaded={(id) => go(`uploads/${id}`)}
          />
        </>
      ) : (
        <Notice tone="warn">{words.notAllowed}</Notice>
      )}
    </Screen>
  );
}
