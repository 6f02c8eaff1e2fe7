// A form's timestamp, which can keep an older answer from overwriting a newer one.

import { squeeze } from '../../../rules/columns/field-names.js';
import { type Catalog, counts, type Plan, targetName } from '../../../rules/plan/plan.js';
import { parseTarget } from '../../../rules/plan/targets.js';
import type { MappingInput } from '../../../vocabulary/spec.js';
import { message } from '../../../words/index.js';
import { clip } from '../../../words/quoting.js';
import type { Question } from '../schemas.js';
import { attributeNamed } from './names.js';

const TIMESTAMPS = (
  'timestamp submittedat submitdate submissiondate submissiontime datesubmitted completiontime responsedate ' +
  'ประทับเวลา การประทับเวลา เวลาที่ส่ง วันที่ตอบ เวลาที่ตอบ วันที่ส่งแบบฟอร์ม'
).split(' ');
const ATTRIBUTES = (
  'answeredat answerdate lastanswer respondedat lastresponse surveydate consentdate ' +
  'วันที่ตอบล่าสุด วันที่ตอบแบบสอบถาม วันที่ให้ความยินยอม'
).split(' ');

export function namesTimestamp(column: string): boolean {
  return TIMESTAMPS.includes(squeeze(column));
}

export function mappingOfTimestamp(csvColumn: string, catalog: Catalog): MappingInput | undefined {
  const attribute = attributeNamed(catalog, 'date', [...ATTRIBUTES, ...TIMESTAMPS]);
  return attribute && { csvColumn, target: `custom.${attribute.key}` };
}

/** `given` are the mappings as the user gave them, since a plan does not tell `asOf: false` from no answer. */
export function questionOnTimestamp({ mappings }: Plan, given: MappingInput[]): Question | undefined {
  const isAnswered = (target: string): boolean =>
    given.some((own) => own.asOf === false && targetName(parseTarget(own.target)) === target);
  if (mappings.some((mapping) => mapping.asOf || counts(mapping))) return undefined;
  const mapping = mappings.find(
    ({ column, kind, mode, combine, onInvalid }) =>
      kind === 'date' && namesTimestamp(column) && !combine && mode !== 'fill' && onInvalid !== 'skip_cell',
  );
  if (!mapping || isAnswered(targetName(mapping.target))) return undefined;
  return {
    code: 'newest_row',
    csvColumn: mapping.column,
    target: targetName(mapping.target),
    ask: message('question.newest_row', { column: clip(mapping.column) }),
    answers: [
      { label: message('answer.newest_row'), mapping: { asOf: true } },
      { label: message('answer.any_row'), mapping: { asOf: false } },
    ],
  };
}
