// How the choices fare on the file's first rows, asked anew whenever they change.
import { useRef } from 'preact/hooks';
import type { Question, Review } from '../../features/proposal/schemas.js';
import type { FileOptions } from '../../vocabulary/spec.js';
import { type Problem, post } from '../api.js';
import { type Choices, isWhole, specOf } from '../choices.js';
import { useLoad } from '../hooks.js';
import { answerIn, questionSetting } from '../settings.js';
import { useWords } from '../words/index.js';

/** These have cards of their own. */
const ON_THE_FILE: Question['code'][] = ['order_statuses', 'all_or_new'];

interface Reviewed {
  review?: Review;
  problem?: Problem;
  /** About single columns: those that are open, and those that were answered on this visit, so that an answer stays in sight. */
  questions: Question[];
  /** Of the choices exactly as they are now. */
  openQuestions(): Promise<Question[]>;
}

export function useReview(uploadId: string, choices: Choices, reading: FileOptions): Reviewed {
  const t = useWords();
  const keys = choices.keys.filter(isWhole);
  // What the form has yet to complain of must not cost the other columns their samples.
  const mappings = choices.mappings.filter(
    ({ csvColumn, target }, at, all) =>
      csvColumn && target && all.findIndex((other) => other.target === target) === at,
  );
  const spec = specOf({ ...choices, keys, mappings }, reading);
  const ask = async (): Promise<Review | undefined> =>
    keys.length > 0 ? post<Review>(`uploads/${uploadId}/review`, spec) : undefined;
  const { data, latest, problem } = useLoad(JSON.stringify(spec), ask);
  const review = keys.length > 0 ? latest : undefined;

  const asked = useRef(new Map<string, Question>());
  const open = (review?.questions ?? []).filter(({ code }) => !ON_THE_FILE.includes(code));
  for (const question of open) asked.current.set(`${question.code} ${question.target}`, question);
  const questions = [...asked.current.values()].filter(
    (question) =>
      mappings.some(
        ({ csvColumn, target }) => csvColumn === question.csvColumn && target === question.target,
      ) &&
      (open.includes(question) || answerIn(choices, questionSetting(t, question), question.target) >= 0),
  );
  return { review, problem, questions, openQuestions: async () => (data ?? (await ask()))?.questions ?? [] };
}
