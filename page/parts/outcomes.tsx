import type { VNode } from 'preact';
import type { MappingInput } from '../../vocabulary/spec.js';
import type { Report } from '../types.js';
import { useWords } from '../words/index.js';
import { Bar } from './bar.js';
import { Effects } from './effects.js';

interface Props {
  report: Report;
  /** The rows that change a friend, in the right tense. */
  updated: { label: string; count: number };
  note?: string;
  /** They name what the friends outside a list lose. */
  mappings?: MappingInput[];
}

export function Outcomes({ report, updated, note, mappings }: Props): VNode {
  const t = useWords();
  const words = t.outcomes;
  const { total = 0, processed = total, unchanged = 0, unchangedFaulty = 0 } = report;
  return (
    <section class="card">
      <div class="split">
        <h2>{t.rows(total)}</h2>
        {note && <p class="quiet">{note}</p>}
      </div>
      <Bar
        parts={[
          { tone: 'good', ...updated },
          { tone: 'same', label: words.unchanged, count: unchanged - unchangedFaulty },
          { tone: 'doubtful', label: words.unchangedFaulty, count: unchangedFaulty },
          { tone: 'merged', label: words.merged, count: report.merged ?? 0 },
          { tone: 'aside', label: words.filtered, count: report.filtered ?? 0 },
          { tone: 'apart', label: words.noMatch, count: report.noMatch ?? 0 },
          { tone: 'bad', label: words.errors, count: report.errors ?? 0 },
          { tone: 'none', label: words.unreached, count: total - processed },
        ]}
      />
      <Effects report={report} mappings={mappings} />
    </section>
  );
}
