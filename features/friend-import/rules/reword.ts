import { LANGUAGES, type Language, say } from '../../../words/index.js';
import { REJECTED_LABELS } from '../words/labels.js';

const SENTENCES = [
  'not_reached',
  'unknown_to_line',
  'error_format.no_id',
  'error_format.blank',
  'error_format.several_ids',
  'error_format.hidden',
  'error_format.forgotten',
  'error_format.constraint',
  'error_format.trigger',
  'error_format.policy',
  'error_format.timeout',
] as const;

/** The CMS's detail holds only the sentence, so its code is the one that gives that sentence for this row. */
export function rewordDetail(
  { row, status, message }: { row: number | null; status: string; message: string | null },
  language: Language,
): string {
  const params = { row, detail: /\((.*)\)/s.exec(message ?? '')?.[1] };
  const code = SENTENCES.find((code) => LANGUAGES.some((own) => say({ code, params }, own) === message));
  return code ? say({ code, params }, language) : (REJECTED_LABELS[language].statuses[status] ?? status);
}
