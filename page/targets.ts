import type { Target, Targets } from './types.js';
import type { Words } from './words/index.js';

/** `field.` may be written or left out. */
export function fullName(target: string): string {
  return /^(field|custom)\./.test(target) ? target : `field.${target}`;
}

export function findTarget(targets: Targets | undefined, target: string): Target | undefined {
  return targets?.targets.find(({ name }) => name === fullName(target));
}

export function targetLabel(t: Words, targets: Targets | undefined, target: string): string {
  const name = fullName(target);
  return (t.fields[name] ?? findTarget(targets, name)?.label) || keyOf(name);
}

/** For a list to choose from. Where two share a label, the attribute's key tells them apart. */
export function targetOptions(
  t: Words,
  targets: Targets,
  names = targets.targets.map(({ name }) => name),
): [string, string][] {
  const labels = names.map((name) => targetLabel(t, targets, name));
  return names.map((name, at) => {
    const label = labels[at] ?? name;
    const isShared = name.startsWith('custom.') && labels.indexOf(label) !== labels.lastIndexOf(label);
    return [name, isShared ? `${label} (${keyOf(name)})` : label];
  });
}

/** The values that a target takes, if they can be listed. */
export function valueOptions(t: Words, { kind, options }: Target): [string, string][] | undefined {
  if (kind === 'boolean')
    return [
      ['true', t.yes],
      ['false', t.no],
    ];
  return options?.length ? options.map((option) => [option, option]) : undefined;
}

/** A stored value, as a person would write it. */
export function valueText(t: Words, value: unknown, target?: Target): string {
  if (Array.isArray(value)) return value.map((item) => valueText(t, item)).join(', ') || t.empty;
  if (value === null || value === undefined || value === '') return t.empty;
  if (typeof value === 'boolean') return value ? t.yes : t.no;
  if (typeof value !== 'string') return JSON.stringify(value);
  if (target?.kind === 'boolean' && /^(true|false)$/.test(value)) return valueText(t, value === 'true');
  return target?.kind === 'date' && isDay(value) ? t.day(value) : value;
}

function isDay(text: string): boolean {
  return new Date(text).toJSON()?.slice(0, 10) === text;
}

function keyOf(name: string): string {
  return name.slice(name.indexOf('.') + 1);
}
