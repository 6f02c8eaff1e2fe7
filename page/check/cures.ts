// A check's faults by column and reason, each with the answers that can mend it.
import { provenOrder } from '../../rules/cells/days.js';
import { hasLeadingPlus, hasShortYear } from '../../rules/cells/signs.js';
import type { Reason } from '../../vocabulary/faults.js';
import type { FaultyValues } from '../../vocabulary/reports.js';
import { separatorAnswers } from '../../vocabulary/separator-answers.js';
import type { MappingInput, TargetKind } from '../../vocabulary/spec.js';
import { message, say } from '../../words/index.js';
import { type Choices, isOfColumn } from '../choices.js';
import { idColumns } from '../counting.js';
import { jobSetting, mappingSetting, type Setting } from '../settings.js';
import type { Shop } from '../shop.js';
import { findTarget, targetLabel, valueOptions } from '../targets.js';
import type { Target, Validation } from '../types.js';
import type { Words } from '../words/index.js';
import type { ChoiceOption } from '../words/shapes.js';

export interface FaultGroup extends Omit<FaultyValues, 'column'> {
  /** Absent for a fault of whole rows. */
  column?: string;
  count: number;
  words: readonly string[];
  /** Those that the faulty cells go to. */
  targets: Target[];
  settings: { setting: Setting; targets: (string | undefined)[] }[];
  /** What may be read in a faulty value's place, in all its rows. Null is a blank. */
  replacements: [to: string | null, text: string][];
  /** A typed value is for one row's cell. Only a list's item is a word, to be replaced wherever it stands. */
  types?: 'row' | 'item';
}

interface Cure {
  /** The targets that can have this fault. By default, all. */
  kinds?: TargetKind[];
  /** `blank` where one text stands for many customers' different values, which one answer would make the same. */
  replace?: 'any' | 'blank';
  options?(texts: string[], mapping: MappingInput): (ChoiceOption | keyof typeof QUESTIONS | false)[];
  job?: keyof Words['jobOptions'];
}

const hasTwoMarks = (text: string): boolean => /\d[.,]\d/.test(text);
const isAgainst = (text: string, { dateOrder }: MappingInput): boolean =>
  Boolean(dateOrder) && provenOrder(text) === (dateOrder === 'dmy' ? 'mdy' : 'dmy');
const needsEra = (text: string, { era, century }: MappingInput): boolean =>
  !(era && century) && hasShortYear(text);

/** As a workbook's date cell is reported. No order of day and month changes how it is read. */
const isDateCell = (text: string): boolean => /^\d{4}-\d\d-\d\d/.test(text);

const CURES: Partial<Record<Reason, Cure>> = {
  hidden_row: { job: 'hiddenRows' },
  missing_key: { replace: 'blank' },
  duplicate_key: { job: 'duplicates' },
  conflicting_rows: { options: () => ['combine'], job: 'duplicates' },
  damaged_number: { replace: 'blank' },
  damaged_text: { replace: 'blank' },
  spreadsheet_error: { replace: 'blank' },
  ditto_mark: { replace: 'blank' },
  masked_value: { replace: 'blank' },
  filler_value: { kinds: ['phone'], replace: 'any' },
  ambiguous_list: { kinds: ['list'], options: () => ['separators'] },
  too_long: { replace: 'any' },
  invalid_email: { kinds: ['email'], replace: 'any' },
  invalid_mobile_no: { kinds: ['phone'], replace: 'any' },
  invalid_boolean: { kinds: ['boolean'], replace: 'any' },
  invalid_option: { kinds: ['select', 'list'], replace: 'any' },
  invalid_number: {
    kinds: ['number'],
    replace: 'any',
    options: (texts, { decimal }) => [Boolean(decimal) && texts.some(hasTwoMarks) && 'decimal'],
  },
  ambiguous_number: {
    kinds: ['number'],
    replace: 'any',
    options: (texts, { mode }) => [
      // One plus anywhere puts the column's plain numbers in doubt too.
      !mode &&
        texts.some((text) => hasLeadingPlus(text) || (/\d/.test(text) && !hasTwoMarks(text))) &&
        'signs',
      texts.some(hasTwoMarks) && 'decimal',
    ],
  },
  invalid_date: {
    kinds: ['date'],
    replace: 'any',
    options: (texts, mapping) => [texts.some((text) => isAgainst(text, mapping)) && 'dateOrder'],
  },
  ambiguous_date: {
    kinds: ['date'],
    replace: 'any',
    options: (texts, mapping) => [
      texts.some((text) => needsEra(text, mapping)) && 'era',
      !mapping.dateOrder &&
        texts.some((text) => !isDateCell(text) && (!needsEra(text, mapping) || !provenOrder(text))) &&
        'dateOrder',
    ],
  },
};

/** Those whose words or answers depend on what the whole file showed. */
const QUESTIONS = { signs: signsSetting, separators: separatorsSetting };

const MOST_GROUPS = 30;

/** `choices` are those that were checked. */
export function faultGroups(t: Words, shop: Shop, report: Validation, choices: Choices): FaultGroup[] {
  const { faults = [], reasons = [], faultyValues = [] } = report;
  const ofRows = reasons.filter(({ reason }) => !faults.some((fault) => fault.reason === reason));
  const counted: { column?: string; reason: Reason; count: number }[] = [
    ...faults.slice(0, MOST_GROUPS),
    ...ofRows,
  ];
  return counted
    .filter(({ reason }) => reason !== 'no_match')
    .map(({ column, reason, count }) => {
      const cure = CURES[reason] ?? {};
      const { values = [] } =
        faultyValues.find((own) => own.column === column && own.reason === reason) ?? {};
      const texts = values.map(({ value }) => value);
      const mapped = mappedFrom(column, cure, choices, shop);
      const [first] = mapped;
      const isKey = choices.keys.some((key) => isOfColumn(key, column ?? ''));
      const isId = choices.mappings
        .flatMap(idColumns)
        .some((csvColumn) => isOfColumn({ csvColumn }, column ?? ''));
      // A mapping's options do nothing for a key, and a row whose only key is faulty stays skipped.
      const replaced = isKey && choices.keys.length === 1 ? undefined : first?.target;
      const settings: FaultGroup['settings'] = mapped.flatMap(({ mapping, target }) =>
        (cure.options?.(texts, mapping) ?? []).flatMap((name) => {
          if (!name) return [];
          const setting =
            name === 'signs' || name === 'separators'
              ? QUESTIONS[name](t, report, target, count)
              : mappingSetting(t, name, target);
          const label =
            mapped.length > 1
              ? `${setting.label} (${targetLabel(t, shop.targets, target.name)})`
              : setting.label;
          return { setting: { ...setting, label }, targets: [target.name] };
        }),
      );
      const targets = mapped.map(({ target }) => target);
      if (cure.replace && replaced) {
        settings.push({
          setting: mappingSetting(t, 'onInvalid', replaced),
          targets: targets.map(({ name }) => name),
        });
      }
      if (cure.job) {
        const usual = cure.job === 'duplicates' ? shop.account.duplicates : undefined;
        settings.push({ setting: jobSetting(t, cure.job, usual), targets: [undefined] });
      }
      // The fault of one value for everyone is counted under its target.
      const constant = choices.mappings.find(({ csvColumn, target }) => !csvColumn && target === column);
      return {
        column: constant ? targetLabel(t, shop.targets, constant.target) : column,
        reason,
        count,
        values,
        words: (first && closerWords(t, reason, texts, first.mapping)) ?? t.reasons[reason],
        targets,
        settings,
        replacements: replacementsFor(t, cure, replaced),
        types: isId ? 'row' : first || isKey ? typingFor(t, cure, replaced) : undefined,
      };
    });
}

function replacementsFor(
  t: Words,
  { replace }: Cure,
  target: Target | undefined,
): FaultGroup['replacements'] {
  if (!replace || !target) return [];
  const zero: [string, string][] = target.kind === 'number' ? [['0', t.mend.zero]] : [];
  return [...(replace === 'any' ? (valueOptions(t, target) ?? zero) : []), [null, t.mend.blank]];
}

function typingFor(t: Words, { replace }: Cure, target: Target | undefined): FaultGroup['types'] {
  const isChosen = replace === 'any' && target && valueOptions(t, target);
  if (!replace || isChosen) return undefined;
  if (target?.kind !== 'list') return 'row';
  return replace === 'any' ? 'item' : undefined;
}

function mappedFrom(
  column: string | undefined,
  { kinds }: Cure,
  { mappings }: Choices,
  { targets }: Shop,
): { mapping: MappingInput; target: Target }[] {
  return mappings.flatMap((mapping) => {
    const target =
      isOfColumn(mapping, column ?? '') && mapping.combine !== 'count' && findTarget(targets, mapping.target);
    return target && (!kinds || kinds.includes(target.kind)) ? { mapping, target } : [];
  });
}

/** Where the reason's own words would mislead. */
function closerWords(t: Words, reason: Reason, texts: string[], mapping: MappingInput): string[] | undefined {
  if (reason === 'invalid_date' && texts.some((text) => isAgainst(text, mapping))) return t.mend.againstOrder;
  if (reason === 'ambiguous_date' && texts.some((text) => needsEra(text, mapping))) return t.mend.shortYears;
  if (reason === 'ambiguous_date' && texts.length > 0 && texts.every(isDateCell))
    return t.mend.changedByExcel;
  return undefined;
}

function signsSetting(t: Words, { reading }: Validation, { name }: Target, of: number): Setting {
  const signed = reading?.signs?.[name];
  const answers = (['add', 'set'] as const).map((mode) => ({
    text: say(message(`answer.${mode}`), t.language),
    mapping: { mode },
  }));
  return {
    label: [signed && t.mend.signed(signed, Math.max(signed, of)), t.mend.signs].filter(Boolean).join(' '),
    answers,
    unset: t.choose,
  };
}

function separatorsSetting(t: Words, { reading }: Validation, { name }: Target): Setting {
  const answers = separatorAnswers(reading?.separators?.[name] ?? []).map(({ label, mapping }) => ({
    text: say(label, t.language),
    mapping,
  }));
  return { label: t.mend.separators, answers, unset: t.choose };
}
