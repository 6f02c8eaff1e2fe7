import type { VNode } from 'preact';
import type { SavedFile } from '../types.js';
import { useWords } from '../words/index.js';

/** So that a few files do not fill the width. */
const LEAST_PLACES = 10;

/** A column for each file that was read, oldest first. `files` are newest first. */
export function Trend({ files }: { files: SavedFile[] }): VNode | null {
  const t = useWords();
  const words = t.saved;
  const read = files.flatMap(({ figures, ...file }) => (figures ? { ...file, ...figures } : [])).reverse();
  if (read.length < 2) return null;
  const counts = read.map(({ rows }) => rows);
  const most = Math.max(1, ...counts);
  const column = (at: number, rows: number, tone: string): VNode => (
    <rect class={tone} x={at + 0.1} width="0.8" y={1 - rows / most} height={rows / most} />
  );
  return (
    <section class="card">
      <div class="split">
        <h2>{words.trend}</h2>
        <p class="quiet">{words.trendMost(most)}</p>
      </div>
      <svg
        class="trend"
        viewBox={`0 0 ${Math.max(LEAST_PLACES, read.length)} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={words.trendSpoken(counts)}
      >
        {read.map(({ id, fileName, arrivedAt, outcome, rows, matching, errors }, at) => (
          <g key={id}>
            <title>{`${fileName} · ${t.when(arrivedAt)} · ${words.counts(rows, matching, errors)}`}</title>
            {column(at, rows, outcome === 'imported' ? 'apart' : 'held')}
            {outcome === 'imported' && column(at, matching, 'good')}
          </g>
        ))}
      </svg>
      <p class="tools quiet">
        {Object.entries(words.trendKinds).map(([tone, label]) => (
          <span key={tone} class={`marked ${tone}`}>
            {label}
          </span>
        ))}
      </p>
    </section>
  );
}
