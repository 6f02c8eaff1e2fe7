// Answers that have not been checked yet stay with the tab, through a reload, another check and a new link.

import { useReducer } from 'preact/hooks';
import type { Choices } from '../choices.js';
import { DRAFT_PREFIX } from '../session.js';

interface Kept {
  /** Stands for the choices that they were given on top of. Those may hold typed values, which this must not. */
  over: number;
  answers: Choices;
}

function markOf(choices: Choices | undefined): number {
  return [...JSON.stringify(choices ?? {})].reduce((mark, sign) => (mark * 31 + sign.charCodeAt(0)) | 0, 0);
}

/** They lapse once the draft itself has changed, here or in another tab. Setting none takes them back. */
export function useAnswers(
  jobId: number,
  checked: Choices | undefined,
): [Choices | undefined, (answers?: Choices) => void] {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const key = `${DRAFT_PREFIX}answers:${jobId}`;

  function read(): Choices | undefined {
    const kept: Kept | null = JSON.parse(sessionStorage.getItem(key) ?? 'null');
    if (kept?.over !== markOf(checked)) return undefined;
    // A new tab may have got them without the typed values. It then has those that were checked.
    const { fixes = checked?.options.fixes, ...options } = kept.answers.options;
    return { ...kept.answers, options: fixes?.length ? { ...options, fixes } : options };
  }

  function keep(given?: Choices): void {
    const answers = given && { ...given, options: { fixes: [], ...given.options } };
    if (answers) sessionStorage.setItem(key, JSON.stringify({ over: markOf(checked), answers }));
    else sessionStorage.removeItem(key);
    redraw();
  }
  return [read(), keep];
}

/** Whatever the order in which their options were set. */
export function isSameChoice(a: Choices, b: Choices | undefined): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
