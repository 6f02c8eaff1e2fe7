import { Fault } from '../../vocabulary/faults.js';
import { isGarbled } from './garbled.js';

const SPREADSHEET_ERROR = new Fault('spreadsheet_error');
const DITTO_MARK = new Fault('ditto_mark');
const LOST_LETTERS = new Fault('damaged_text');
const GARBLED = new Fault('damaged_text.garbled');
const CONTROL_CHARACTER = new Fault('damaged_text.control');
const MASKED = new Fault('masked_value');

/** Excel's and Google Sheets' errors, the commonest translations, and the #### of a narrow column. */
const HASH_ERROR = new RegExp(
  '^#(?:N/A|N/D|NV|GETTING_DATA|#{2,}|¿?(?:NAME|NOM|NOME|NOMBRE)\\?|¡?(?:' +
    'REF|VALUE|DIV/0|NULL|NUM|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|EXTERNAL|PYTHON|TIMEOUT|ERROR|' +
    'WERT|BEZUG|ZAHL|VALEUR|NOMBRE|VALOR|VALORE|RIF)!)$',
  'i',
);
const LIBREOFFICE_ERROR = /^Err:[57]\d\d$/;
/** A spreadsheet curls a typed quote by itself. */
const DITTO = /^[〃"“”″＂]$/;
/** `????? ????`, `? ? ?` or `Mr.?????`, but not a question: `Who???`. */
const QUESTION_MARKS = /^\?\s*\?\s*\?[?\s]*$|(?:^|[\s([,;:/"'“‘-]|[^.]\.)\?{3,}(?:$|[\s()\],;:/"'”’.@-])/;
/** Lost or garbled letters leave one of these, so that other text takes a single pass. */
const SUSPECT = /[?\ufffd\u00c0-\u00ff]|เ[ธน]/;

/** All but tabs and line ends. */
const CONTROL = /[^\t\n\r -~\u00a0-\uffff]/;
/** Stars by themselves may be a rating, and two may be emphasis. */
const MASK_IN_TEXT = /[\p{L}\p{M}\p{N}]\*{3}|\*{3}[\p{L}\p{M}\p{N}]/u;

/** Every fault of this file, and the instant 0, has one of these. */
const UNUSUAL = /[^ !$-)+-9;->@-~ก-๛\u3040-\u9fff]|เ[ธน]|\.00/;

/** One pass that spares most text all the others. */
export function isOrdinary(text: string): boolean {
  return !UNUSUAL.test(text);
}

/** The fault of a text that no kind of column accepts. */
export function damageOf(text: string): Fault | undefined {
  if (text[0] === '#' && HASH_ERROR.test(text)) return SPREADSHEET_ERROR;
  if (text[0] === 'E' && LIBREOFFICE_ERROR.test(text)) return SPREADSHEET_ERROR;
  if (text.length === 1 && DITTO.test(text)) return DITTO_MARK;
  if (!SUSPECT.test(text)) return undefined;
  if (text.includes('\ufffd') || QUESTION_MARKS.test(text)) return LOST_LETTERS;
  return isGarbled(text) ? GARBLED : undefined;
}

export function controlIn(text: string): Fault | undefined {
  return CONTROL.test(text) ? CONTROL_CHARACTER : undefined;
}

/** A marketplace hides its buyers as `ว******า`. */
export function maskIn(text: string): Fault | undefined {
  return text.includes('***') && MASK_IN_TEXT.test(text) ? MASKED : undefined;
}

/** No name or email has two stars in a row. */
export function shortMaskIn(text: string): Fault | undefined {
  return text.includes('**') ? MASKED : undefined;
}
