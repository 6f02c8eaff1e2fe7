// Questions that only the user can answer. No flag but the answer itself gets past one.
import { createInterface } from 'node:readline';
import { flagOf } from '../../../cli/option-flags.js';
import { remark } from '../../../cli/output.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { Spec } from '../../../vocabulary/spec.js';
import { type Language, say } from '../../../words/index.js';
import type { Answer, Question } from '../schemas.js';

/** Empty if the input has ended. */
export async function ask(prompt: string): Promise<string> {
  process.stderr.write(prompt);
  const lines = createInterface({ input: process.stdin });
  try {
    for await (const line of lines) return line.trim();
  } finally {
    lines.close();
  }
  process.stderr.write('\n');
  return '';
}

export function showQuestion(question: Question, language: Language): void {
  const answers = question.answers.map(
    (answer, place) =>
      `  ${place + 1}. ${say(answer.label, language)}\n     ${flagsOf(question, answer).join(' ')}`,
  );
  remark([say(question.ask, language), ...answers].join('\n'));
}

export function unanswered(questions: Question[]): WrongCall {
  const options = questions.flatMap(({ answers }) =>
    answers.flatMap(({ mapping, options }) => Object.keys({ ...mapping, ...options })),
  );
  return new WrongCall('unanswered_question', { flags: [...new Set(options)].map(flagOf) });
}

/** Asks at the terminal, and gives the spec with the answer in it. */
export async function withAnswer(spec: Spec, question: Question, language: Language): Promise<Spec> {
  showQuestion(question, language);
  const answer = question.answers[Number(await ask(`[1-${question.answers.length}] `)) - 1];
  if (!answer) throw unanswered([question]);
  const isAsked = (target: string): boolean => [target, `field.${target}`].includes(question.target);
  return {
    ...spec,
    mappings: spec.mappings.map((mapping) =>
      isAsked(mapping.target) ? { ...mapping, ...answer.mapping } : mapping,
    ),
    options: { ...spec.options, ...answer.options },
  };
}

function flagsOf({ target }: Question, { mapping = {}, options = {} }: Answer): string[] {
  return [
    ...Object.entries(mapping).flatMap(([name, choice]) =>
      [choice]
        .flat()
        .map((item) => `${flagOf(name)} ${forShell(`${target}=${item}`.replaceAll('\n', '\\n'))}`),
    ),
    ...Object.entries(options).map(([name, choice]) => `${flagOf(name)} ${choice}`),
  ];
}

function forShell(text: string): string {
  return /^[\w.=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
