import type { VNode } from 'preact';
import { useShop } from '../shop.js';
import { findTarget, valueText } from '../targets.js';
import { useWords } from '../words/index.js';

/** A target's old or new value. */
export function Value({ of: value, target }: { of: unknown; target: string }): VNode {
  const text = valueText(useWords(), value, findTarget(useShop().targets, target));
  return <span class={value === null || value === '' ? 'blank' : undefined}>{text}</span>;
}
