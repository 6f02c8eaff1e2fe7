// How staged rows, skipped rows and change sets are stored: fields and records between ASCII's own separators.
// JSON would take ten times as long to parse, because V8 interns every short string, such as an id.

export type Field = string | number | object | null;

export const FIELD_SEPARATOR = '\x1f';
export const RECORD_SEPARATOR = '\x1e';
/** Begins a field that is not plain text: JSON follows, or nothing for null. */
export const MARK = '\x1d';
const NOT_PLAIN = new RegExp(`[\0${MARK}-${FIELD_SEPARATOR}]`);

function packField(field: Field): string {
  if (field === null) return MARK;
  return typeof field === 'string' && !NOT_PLAIN.test(field) ? field : MARK + JSON.stringify(field);
}

function unpackField(text: string): Field {
  if (text === MARK) return null;
  return text.startsWith(MARK) ? JSON.parse(text.slice(1)) : text;
}

export function packRecord(fields: Field[]): string {
  return fields.map(packField).join(FIELD_SEPARATOR);
}

/** Lazy, so that a record which the caller drops is freed young, and the garbage collector need not copy it. */
export function* unpackRecords<T>(text: string, read: (fields: Field[]) => T): Generator<T> {
  if (text === '') return;
  const isPlain = !text.includes(MARK);
  for (const record of text.split(RECORD_SEPARATOR)) {
    const fields = record.split(FIELD_SEPARATOR);
    yield read(isPlain ? fields : fields.map(unpackField));
  }
}
