import type { VNode } from 'preact';
import { n } from '../words/shapes.js';

export interface Part {
  tone: 'good' | 'same' | 'doubtful' | 'merged' | 'aside' | 'apart' | 'bad' | 'none';
  label: string;
  count: number;
}

/** A part of one row in a million still shows. */
const LEAST_SHARE = 0.008;

/** In SVG, whose widths are attributes: the page's policy allows no inline style. */
export function Bar({ parts }: { parts: Part[] }): VNode {
  const shown = parts.filter(({ count }, index) => count > 0 || index === 0);
  const total = shown.reduce((sum, { count }) => sum + count, 0);
  const widths = shown.map(({ count }) => count && Math.max(count / total, LEAST_SHARE));
  const before = (index: number): number => widths.slice(0, index).reduce((sum, width) => sum + width, 0);
  return (
    <>
      <svg
        class="bar"
        viewBox={`0 0 ${before(widths.length)} 1`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {shown.map(({ tone }, index) => (
          <rect key={tone} class={tone} x={before(index)} width={widths[index]} height="1" />
        ))}
      </svg>
      <dl class="legend">
        {shown.map(({ tone, label, count }) => (
          <div key={tone} class={tone}>
            <dt>{label}</dt>
            <dd>{n(count)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
