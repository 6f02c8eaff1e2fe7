import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { useWords } from '../words/index.js';
import { ProblemNotice } from './notice.js';
import { Loading } from './screen.js';

interface Props {
  uploadId: string;
  chosen: string | undefined;
  onChoose(encoding: string): void;
}

export function EncodingChoice({ uploadId, chosen, onChoose }: Props): VNode {
  const { file } = useWords();
  const { data, problem } = useLoad(uploadId, () =>
    get<{ items: { encoding: string; lines: string[] }[] }>(`uploads/${uploadId}/encodings`),
  );
  if (!data) return problem ? <ProblemNotice problem={problem} /> : <Loading />;
  if (data.items.length === 0) return <ProblemNotice problem={{ code: 'unreadable_encoding' }} />;
  return (
    <section class="card">
      <h2 id="encodings">{file.pickEncoding}</h2>
      <p class="quiet">{file.encodingHint}</p>
      <div class="encodings" role="radiogroup" aria-labelledby="encodings">
        {data.items.map(({ encoding, lines }) => (
          <label key={encoding}>
            <input
              type="radio"
              name="encoding"
              checked={encoding === chosen}
              onChange={() => onChoose(encoding)}
            />
            <strong>
              {file.encodings[encoding]} <span class="quiet">({encoding})</span>
            </strong>
            <span class="sample">{lines.join('\n')}</span>
          </label>
        ))}
      </div>
    </section>
  );
}
