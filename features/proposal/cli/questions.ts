// Questions that only the user can answer. No flag but the answer itself gets past one.

import { createInterface } from 'node:readline';
import { flagOf } from '../../../cli/option-flags.js';
import { remark } from '../../../cli/output.js';
import { printable } from '../../../cli/printable.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import type { Spec } from '../../../vocabulary/spec.js';
import { type Language, say } from '../../../words/index.js';
import type { Answer, Question } from '../schemas.js';

/** Empty if the input has ended. */
export async function ask(prompt: string): Promise<string> {
  process.stderr.write(printable(prompt));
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
  const answers = question.answers.flatMap((answer, place) => [
    `  ${place + 1}. ${say(answer.label, language)}`,
    `     ${flagsOf(question, answer).join(' ')}`,
  ]);
  remark(say(question.ask, language), ...answers);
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
  const typed = await ask(`[1-${question.answers.length}${question.several ? ', …' : ''}] `);
  const numbers = question.several ? typed.split(/[\s,]+/) : [typed];
  const answers = numbers.flatMap((number) => question.answers[Number(number) - 1] ?? []);
  if (answers.length < numbers.length) throw unanswered([question]);
  return answered(spec, question, answers);
}

export function answered(spec: Spec, question: Question, answers: Answer[]): Spec {
  const isAsked = (target: string): boolean =>
    targetsOf(question).some((asked) => [target, `field.${target}`].includes(asked));
  const [answer] = answers;
  const ticked = answers.flatMap(({ options }) => options?.where?.[0]?.in ?? []);
  const where = [...(spec.options?.where ?? []), { csvColumn: question.csvColumn, in: ticked }];
  return {
    ...spec,
    mappings: spec.mappings.map((mapping) =>
      isAsked(mapping.target) ? { ...mapping, ...answer?.mapping } : mapping,
    ),
    options: { ...spec.options, ...answer?.options, ...(ticked.length > 0 && { where }) },
  };
}

function targetsOf({ target, alsoTargets = [] }: Question): string[] {
  return [target, ...alsoTargets];
}

function flagsOf(
  question: Question,
  { mapping = {}, options: { where = [], ...options } = {} }: Answer,
): string[] {
  const flag = (name: string, scope: string, item: unknown): string =>
    `${flagOf(name)} ${forShell(`${scope}=${item}`.replaceAll('\n', '\\n'))}`;
  // An empty list has nothing after the "=".
  const itemsOf = (choice: unknown): unknown[] => (String(choice) === '' ? [''] : [choice].flat());
  return [
    ...targetsOf(question).flatMap((target) =>
      Object.entries(mapping).flatMap(([name, choice]) =>
        itemsOf(choice).map((item) => flag(name, target, item)),
      ),
    ),
    ...where.flatMap(({ csvColumn, in: values }) => values.map((value) => flag('where', csvColumn, value))),
    ...Object.entries(options).map(([name, choice]) => `${flagOf(name)} ${choice}`),
  ];
}

function forShell(text: string): string {
  return /^[\w.=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
