import { get } from './api.js';
import { type Loaded, useLoad } from './hooks.js';
import type { Targets } from './types.js';
import type { Words } from './words/index.js';

export function useTargets(): Loaded<Targets> {
  return useLoad('targets', () => get<Targets>('targets'));
}

/** `field.` may be written or left out. */
export function fullName(target: string): string {
  return /^(field|custom)\./.test(target) ? target : `field.${target}`;
}

export function targetLabel(t: Words, targets: Targets | undefined, target: string): string {
  const name = fullName(target);
  const label = t.fields[name] ?? targets?.targets.find((known) => known.name === name)?.label;
  return label || name.slice(name.indexOf('.') + 1);
}

/** With its key, since two attributes may share a label. */
export function targetOption(t: Words, targets: Targets, target: string): string {
  const label = targetLabel(t, targets, target);
  const key = target.replace(/^custom\./, '');
  return key === target || key === label ? label : `${label} (${key})`;
}
