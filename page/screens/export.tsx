import type { VNode } from 'preact';
import { isoDay } from '../../vocabulary/iso-day.js';
import { Chooser } from '../export/chooser.js';
import { useRights } from '../export/rights.js';
import { go } from '../hooks.js';
import { DropZone } from '../parts/drop-zone.js';
import { Notice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { useWords } from '../words/index.js';
export function ExportScreen(): VNode {
  const words = useWords().exporting;
  const { data: rights, problem } = useRights();
  if (!rights) return <Waiting problem={problem} />;
  const fileName = `${words.fileName}-${isoDay(new Date())}`;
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
