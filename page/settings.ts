// A question with a few answers, each of which sets options of a mapping or of the job.
import type { Answer, Question } from '../features/proposal/schemas.js';
import type { JobOptions, MappingInput } from '../vocabulary/spec.js';
import { type Message, say } from '../words/index.js';
import type { Choices } from './choices.js';
import type { Target } from './types.js';
import type { Words } from './words/index.js';
import type { ChoiceOption, OptionWords } from './words/shapes.js';

export interface Setting {
  label: string;
  answers: (Omit<Answer, 'label'> & { text: string })[];
  /** What to show while there is no answer: these words, or the answer in that place. */
  unset: string | number;
}

/** An option that means nothing without another is asked together with it. */
const PARTNERS: Partial<Record<ChoiceOption, ChoiceOption>> = { era: 'century' };

/** Those that make sense for the target, as the API lists them. */
export function optionsOf({ choices }: Target): ChoiceOption[] {
  const partners = Object.values(PARTNERS);
  return (Object.keys(choices) as ChoiceOption[]).filter((name) => !partners.includes(name));
}

export function mappingSetting(
  t: Words,
  name: ChoiceOption,
  target: Target,
  mapping?: MappingInput,
): Setting {
  const isListMode = name === 'mode' && target.kind === 'list';
  const answersOf = (option: ChoiceOption): Setting['answers'] =>
    (target.choices[option] ?? []).map((value) => ({
      text:
        (isListMode && t.listModes[value]) ||
        ((t.mappingOptions[option] as OptionWords).choices[value] ?? value),
      mapping: { [option]: value },
    }));
  const partner = PARTNERS[name];
  const answers = answersOf(name).flatMap((first): Setting['answers'] =>
    partner
      ? answersOf(partner).map(({ text, mapping }) => ({
          text: `${first.text} ${text}`,
          mapping: { ...first.mapping, ...mapping },
        }))
      : [first],
  );
  const { label, unset } = t.mappingOptions[name];
  const usual = isListMode ? answers.findIndex(({ mapping }) => mapping?.mode === 'add') : 0;
  return {
    label,
    answers,
    unset: (name === 'mode' && mapping && withoutMode(t, mapping)) || (unset ?? usual),
  };
}

/** Where having no mode does not mean overwriting. */
function withoutMode(t: Words, { combine, per, mode }: MappingInput): string | undefined {
  if (combine === 'min' || combine === 'max') return t.orders.keepsBest[combine];
  return per?.length && !mode ? t.choose : undefined;
}

export function jobSetting(t: Words, name: keyof Words['jobOptions'], usual?: string): Setting {
  const { label, choices } = t.jobOptions[name];
  return {
    label,
    answers: Object.entries(choices).map(([value, text]) => ({ text, options: { [name]: value } })),
    unset: usual ? Object.keys(choices).indexOf(usual) : 0,
  };
}

export function questionSetting(t: Words, { ask, answers }: Question): Setting {
  return {
    label: say(ask, t.language),
    answers: answers.map(({ label, ...sets }) => ({
      ...sets,
      text: say(withReadableDay(t, label), t.language),
    })),
    unset: t.choose,
  };
}

function withReadableDay(t: Words, label: Message): Message {
  const { day, era }: { day?: string; era?: string } = label.params ?? {};
  return day ? { ...label, params: { ...label.params, day: t.day(day, era) } } : label;
}

/** The place of the answer that the choices hold, or -1. */
export function answerIn({ mappings, options }: Choices, { answers }: Setting, target?: string): number {
  const own = mappings.find((mapping) => mapping.target === target);
  return answers.findIndex((answer) => holds(own, answer.mapping) && holds(options, answer.options));
}

/** Takes back the answer that the choices hold, and gives the one in that place, if there is one. */
export function withAnswer(choices: Choices, setting: Setting, place: number, target?: string): Choices {
  const old = setting.answers[answerIn(choices, setting, target)];
  const answer = setting.answers[place];
  return {
    ...withMapping(choices, target, (mapping) => ({ ...without(mapping, old?.mapping), ...answer?.mapping })),
    options: { ...without(choices.options, old?.options), ...answer?.options },
  };
}

export function withMapping(
  choices: Choices,
  target: string | undefined,
  change: (mapping: MappingInput) => MappingInput,
): Choices {
  return { ...choices, mappings: choices.mappings.map((own) => (own.target === target ? change(own) : own)) };
}

function holds(own: MappingInput | JobOptions | undefined, wanted: object = {}): boolean {
  return Object.entries(wanted).every(
    ([name, value]) => JSON.stringify((own as Record<string, unknown>)?.[name]) === JSON.stringify(value),
  );
}

function without<Own extends object>(own: Own, unwanted: object = {}): Own {
  return Object.fromEntries(Object.entries(own).filter(([name]) => !(name in unwanted))) as Own;
}
