import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import type { Encodings } from '../types.js';
import { useWords } from '../words/index.js';
import { FaultNotice, Notice } from './notice.js';
import { Loading } from './screen.js';

interface Props {
  uploadId: string;
  chosen: string | undefined;
  onChoose(encoding: string): void;
}

export function EncodingChoice({ uploadId, chosen, onChoose }: Props): VNode {
  const { file, problems } = useWords();
  const { data, problem } = useLoad(uploadId, () => get<Encodings>(`uploads/${uploadId}/encodings`));
  if (!data) return problem ? <FaultNotice fault={problem.fault} /> : <Loading />;
  if (data.items.length === 0) return <Notice tone="bad">{problems.unreadable}</Notice>;
  return (
    <section class="card">
      <h2 id="encodings">{file.pickEncoding}</h2>
      <p class="quiet">{file.encodingHint}</p>
      <div class="encodings" role="radiogroup" aria-labelledby="encodings">
        {data.items.map(({ encoding, lines, misfit }) => (
          <label key={encoding}>
            <input
              type="radio"
              name="encoding"
              checked={encoding === chosen}
              onChange={() => onChoose(encoding)}
            />
            <strong>{file.encodings[encoding] ?? encoding}</strong>
            <span class="sample">{lines.join('\n')}</span>
            {misfit && <span class="sample loss">{`${file.misfit(misfit.line)}\n${misfit.text}`}</span>}
          </label>
        ))}
      </div>
    </section>
  );
}
