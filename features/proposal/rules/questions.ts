// What a file cannot tell, and a guess would get silently wrong.

import type { Reading } from '../../../rules/cells/read.js';
import { hasLeadingPlus, hasShortYear, isNoValue } from '../../../rules/cells/signs.js';
import { type Mapping, targetName } from '../../../rules/plan/plan.js';
import { type Cell, cellText } from '../../../rules/table.js';
import { Fault } from '../../../vocabulary/faults.js';
import { separatorAnswers } from '../../../vocabulary/separator-answers.js';
import { fitsKind, type JobOptions, MAPPING_OPTIONS, type MappingOptions } from '../../../vocabulary/spec.js';
import { message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Answer, Orders, Question } from '../schemas.js';

/** One mapping on the sample. */
export interface MappedColumn {
  mapping: Mapping;
  rows: { number: number; cell: Cell; reading: Reading; friend: string | undefined }[];
  /** What the cell in that place of `rows` would be, with other options. */
  readWith(options: MappingOptions, place: number): Reading;
}

interface Job {
  options: JobOptions;
  isLog: boolean;
  /** Only a friend's newest row counts, or the user is being asked whether it should. */
  takesNewest: boolean;
  orders: Orders | undefined;
}

type Asked = Pick<Question, 'code' | 'ask' | 'answers'> | undefined;

export function questionsOn(column: MappedColumn, job: Job): Question[] {
  const about = { csvColumn: column.mapping.column, target: targetName(column.mapping.target) };
  return [
    twoDigitYears(column),
    signedNumbers(column),
    listSeparators(column),
    severalRows(column, job),
  ].flatMap((asked) => (asked ? [{ ...about, ...asked }] : []));
}

function twoDigitYears({ mapping, rows, readWith }: MappedColumn): Asked {
  if (mapping.kind !== 'date' || (mapping.era && mapping.century)) return undefined;
  const place = rows.findIndex(({ cell, reading }) => reading instanceof Fault && hasShortYear(cell));
  const cell = rows[place]?.cell;
  if (cell === undefined) return undefined;
  const answers = MAPPING_OPTIONS.era.schema.options.flatMap((era) =>
    MAPPING_OPTIONS.century.schema.options.map((century) => {
      const day = readWith({ era, century }, place);
      const params = { era, century, ...(typeof day === 'string' && { day }) };
      return { label: message('answer.years', params), mapping: { era, century } };
    }),
  );
  return {
    code: 'two_digit_years',
    ask: message('question.two_digit_years', example(mapping, cell)),
    answers,
  };
}

function signedNumbers({ mapping, rows }: MappedColumn): Asked {
  if (mapping.kind !== 'number' || !mapping.modeIsDefault || mapping.combine === 'count') return undefined;
  const signed = rows.filter(({ cell }) => hasLeadingPlus(cell));
  if (!signed[0]) return undefined;
  const counts = { signed: signed.length, of: rows.filter(({ cell }) => !isNoValue(cell)).length };
  return {
    code: 'signed_numbers',
    ask: message('question.signed_numbers', { ...example(mapping, signed[0].cell), ...counts }),
    answers: (['add', 'set'] as const).map((mode) => ({
      label: message(`answer.${mode}`),
      mapping: { mode },
    })),
  };
}

function listSeparators({ mapping, rows }: MappedColumn): Asked {
  const doubtful = rows.find(
    ({ reading }) => reading instanceof Fault && reading.reason === 'ambiguous_list',
  );
  if (!doubtful) return undefined;
  const { separators } = (doubtful.reading as Fault).params as { separators: string[] };
  return {
    code: 'list_separators',
    ask: message('question.list_separators', example(mapping, doubtful.cell)),
    answers: separatorAnswers(separators),
  };
}

function severalRows({ mapping, rows }: MappedColumn, { options, isLog, takesNewest, orders }: Job): Asked {
  if (
    takesNewest ||
    options.duplicates ||
    mapping.combine ||
    mapping.mode === 'add' ||
    mapping.kind === 'list'
  )
    return undefined;
  const clash = firstClash(rows);
  if (!clash) return undefined;
  // A log holds only some of a friend's rows, so it cannot combine them.
  const combined = (isLog ? [] : MAPPING_OPTIONS.combine.schema.options)
    .filter((combine) => fitsKind('combine', combine, mapping.kind))
    .map((combine): Answer => {
      const { per } =
        orders?.figures.find((own) => own.combine === combine && own.csvColumn === mapping.column) ?? {};
      return {
        label: message(`answer.${combine}`),
        mapping: { combine, ...(per && mapping.mode !== 'fill' && { per }) },
      };
    });
  const forAllColumns = (['agree', 'merge'] as const).map(
    (duplicates): Answer => ({ label: message(`answer.${duplicates}`), options: { duplicates } }),
  );
  return {
    code: 'several_rows',
    ask: message('question.several_rows', { column: clip(mapping.column), ...clash }),
    answers: [...combined, ...forAllColumns],
  };
}

/** The first two rows that give one friend different values. */
function firstClash(rows: MappedColumn['rows']): { row: number; other: number } | undefined {
  const firsts = new Map<string, MappedColumn['rows'][number]>();
  for (const row of rows) {
    const { friend, reading } = row;
    if (!friend || reading === undefined || reading === null || reading instanceof Fault) continue;
    const first = firsts.get(friend) ?? row;
    if (first.reading !== reading) return { row: first.number, other: row.number };
    firsts.set(friend, first);
  }
  return undefined;
}

function example({ column }: Mapping, cell: Cell): { column: string; cell: string } {
  return { column: clip(column), cell: clip(cellText(cell)) };
}
