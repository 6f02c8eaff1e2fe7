import { Fault } from '../vocabulary/faults.js';
import { readBoolean } from './cells/boolean.js';
import { type CellReader, exactText, openCell, quote, shownText, type Value } from './cells/cell.js';
import { createDateReader } from './cells/date.js';
import { readEmail } from './cells/email.js';
import { withinLength } from './cells/length.js';
import { createNumberReader } from './cells/number.js';
import { createPhoneReader } from './cells/phone.js';
import { createSelectReader } from './cells/select.js';
import { type Evidence, type Habit, habitNote } from './evidence.js';
import type { Locale, Mapping, Plan } from './plan.js';
import type { Findings } from './survey.js';
import type { Cell, Layout } from './table.js';
import { cleanText, isBlank } from './text.js';

export type { Value };
/** One for each mapping: a value to write, null to clear, undefined to keep. */
export type Values = (Value | null | undefined)[];

type Friends = 'none' | 'one' | 'several';
type Refusal = 'deleted' | 'duplicate' | 'not_object' | 'constraint';

export interface RowChecker {
  /** The first fault gives the reason; the message names them all. */
  check(cells: Cell[], friends: Friends): Values | Fault;
  /** The fault of a valid row that is skipped later. `detail` is a constraint's name. */
  refuse(cells: Cell[], why: Refusal, detail?: string): Fault;
}

interface Column {
  name: string;
  index: number;
}

const MISSING_KEY = new Fault('missing_key', 'is blank. Fill it in, so that the friend can be found.');
const MATCH_FAULTS = {
  one: undefined,
  none: new Fault('no_match', 'matches no friend of this account. Check it against the CMS.'),
  several: new Fault(
    'ambiguous_match',
    'matches several friends. Correct them in the CMS, or match by another column.',
  ),
};
const REFUSALS = {
  deleted: new Fault('no_match', 'matched a friend who was deleted during the import. Remove the row.'),
  duplicate: new Fault('duplicate_key', 'matches a friend who has several rows in this file. Keep one.'),
  not_object: new Fault(
    'write_rejected',
    "matches a friend whose stored attributes are damaged. Ask the CMS's administrator to repair them.",
  ),
};

export function createRowChecker(plan: Plan, layout: Layout, findings: Findings): RowChecker {
  const columnAt = (index: number): Column => ({
    name: cleanText(layout.header[index] ?? '').replace(/\s+/g, ' '),
    index,
  });
  const key = columnAt(layout.keyIndex);
  const mapped = plan.mappings.map((mapping, position) => {
    const column = columnAt(layout.mappingIndexes[position] ?? -1);
    const evidence = findings.evidence[position] ?? {};
    return {
      ...column,
      read: createCellReader(mapping, plan.locale, evidence),
      note: (Object.keys(evidence) as Habit[]).map((habit) => habitNote(column.name, habit)).join(''),
      needsEvidence: createEvidenceTest(mapping, plan.locale, evidence),
    };
  });
  const withEvidence = mapped.filter(({ note }) => note !== '');
  const width = layout.header.length;

  /** Keeps in the error log what the row's cells need of the whole file. A shifted row may need it all. */
  const withNotes = (fault: Fault, cells: Cell[]): Fault => {
    const notes = withEvidence
      .filter(({ index, needsEvidence }) => fault.reason === 'malformed_row' || needsEvidence(cells[index]))
      .map(({ note }) => note);
    return notes.length === 0 ? fault : new Fault(fault.reason, fault.message + notes.join(''));
  };

  return {
    check(cells, friends) {
      // Its cells may all be in the wrong columns, so their faults would only mislead.
      if (cells.length > width + findings.padding) {
        return withNotes(malformed(cells, width, findings.padding), cells);
      }

      const keyFault = faultOfKey(cells[key.index]) ?? MATCH_FAULTS[friends];
      let fault = keyFault && locate(keyFault, key, cells);
      const values = mapped.map((column) => {
        const value = column.read(cells[column.index]);
        if (!(value instanceof Fault)) return value;
        fault = join(fault, locate(value, column, cells));
        return undefined;
      });
      return fault ? withNotes(fault, cells) : values;
    },

    refuse(cells, why, detail) {
      const fault = why === 'constraint' ? constraintFault(detail) : REFUSALS[why];
      return withNotes(locate(fault, key, cells), cells);
    },
  };
}

/** Reads a cell as the file gave it, blank or missing too. */
function createCellReader(
  mapping: Mapping,
  locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined) => Values[number] | Fault {
  const ofKind = readerOfKind(mapping, locale, evidence);
  const read = mapping.maxLength === undefined ? ofKind : withinLength(ofKind, mapping.maxLength);
  const whenBlank = mapping.mode === 'replace' ? null : undefined;
  return (cell) => {
    if (cell === undefined) return undefined;
    const opened = openCell(cell);
    if (opened === '') return whenBlank;
    return opened instanceof Fault ? opened : read(opened);
  };
}

/** Evidence makes a two-way date readable, and a two-way number unreadable. A faulty cell may become either. */
function createEvidenceTest(
  mapping: Mapping,
  locale: Locale,
  evidence: Evidence,
): (cell: Cell | undefined) => boolean {
  const read = createCellReader(mapping, locale, mapping.kind === 'date' ? {} : evidence);
  return (cell) => read(cell) instanceof Fault;
}

function readerOfKind(mapping: Mapping, locale: Locale, evidence: Evidence): CellReader {
  switch (mapping.kind) {
    case 'text':
      return exactText;
    case 'email':
      return readEmail;
    case 'phone':
      return createPhoneReader(locale.country);
    case 'number':
      return createNumberReader(mapping.decimal, locale.country, evidence);
    case 'boolean':
      return readBoolean;
    case 'date':
      return createDateReader(mapping.dateOrder, locale.timeZone, evidence);
    case 'select':
      return createSelectReader(mapping.options ?? []);
  }
}

function faultOfKey(cell: Cell = ''): Fault | undefined {
  const opened = openCell(cell);
  if (opened === '') return MISSING_KEY;
  const text = opened instanceof Fault ? opened : exactText(opened);
  return text instanceof Fault ? text : undefined;
}

/** Puts the column and the value before a cell's message. */
function locate(fault: Fault, { name, index }: Column, cells: Cell[]): Fault {
  const text = textOf(cells[index] ?? '');
  return new Fault(fault.reason, `${text === '' ? name : `${name}: ${quote(text)}`} ${fault.message}`);
}

function join(first: Fault | undefined, next: Fault): Fault {
  if (!first) return next;
  // A column that feeds two targets can fail twice in the same way.
  return first.message.includes(next.message)
    ? first
    : new Fault(first.reason, `${first.message} ${next.message}`);
}

function textOf(cell: Cell): string {
  return cleanText(shownText(cell));
}

function malformed(cells: Cell[], width: number, padding: number): Fault {
  const surplus = cells.slice(width, cells.length - padding);
  const extra = surplus.every(isBlank) ? 'blank' : quote(surplus.map(textOf).join(', '));
  return new Fault(
    'malformed_row',
    `The row has more cells than the header (extra: ${extra}), probably from a separator inside a value. ` +
      'Put each value in its column, and delete each [extra cell] mark.',
  );
}

function constraintFault(name: string | undefined): Fault {
  return new Fault(
    'write_rejected',
    `matches a friend, but a rule of the CMS${name ? ` (${name})` : ''} refused the new values. Change them, or ask the CMS's administrator.`,
  );
}
