// Reads an exported file that has come back, so that only what someone has edited is written.

import { Fault, JobError } from '../../vocabulary/faults.js';
import { clip } from '../../words/quoting.js';
import type { Reading } from '../cells/cell.js';
import type { Mapping, Plan } from '../plan/plan.js';
import { keyField, targetName } from '../plan/plan.js';
import type { Cell, Exported, Layout } from '../table.js';
import { cellText } from '../table.js';
import { cleanText, columnName } from '../text.js';
import { markOf, readStamp, splitMarks } from './format.js';
import { asCompared, EARLY_DATE, mayBeTyped, numberText, spellingsBeforeSaving } from './spellings.js';

const NOT_EXPORTED = new Fault('not_exported');

/** Throws a JobError unless the job finds friends by the exported ids alone: any other key may have been edited. */
export function refuseOtherKeys({ key, also }: Plan, { exported, header, keyIndex }: Layout): void {
  if (!exported || (!also && keyField(key) === 'user_id' && keyIndex === exported.idIndex)) return;
  throw new JobError('invalid_mapping.export_key', { column: clip(header[exported.idIndex] ?? '') });
}

/** In its own column an edited cell replaces its value and an emptied one clears it, unless the job has a mode. */
export function withExportModes(plan: Plan, { exported }: Layout): Plan {
  if (!exported) return plan;
  const isOwnColumn = ({ column, target }: Mapping): boolean =>
    exported.columns.some(
      (own) => own.target === targetName(target) && columnName(own.heading) === columnName(column),
    );
  const mappings = plan.mappings.map(
    (mapping): Mapping =>
      mapping.modeIsDefault && !mapping.combine && isOwnColumn(mapping)
        ? { ...mapping, mode: 'replace' }
        : mapping,
  );
  return { ...plan, mappings };
}

export class Edits {
  /** For each mapping, its target's place in a stamp, or -1 if its cells are all written. */
  private readonly places: number[];

  constructor(
    private readonly plan: Plan,
    private readonly layout: Layout,
    private readonly exported: Exported,
  ) {
    // By target, so that no moving or renaming of columns brings an old value back.
    this.places = plan.mappings.map(({ column, target, asOf }) =>
      column === '' || asOf ? -1 : exported.columns.findIndex((own) => own.target === targetName(target)),
    );
  }

  /** What a row's key is read as, if its stamp cannot vouch for it. */
  faultOf(cells: Cell[]): Fault | undefined {
    return this.marksIn(cells) ? undefined : NOT_EXPORTED;
  }

  /** `readings` has one for each mapping. Those of cells that are as they went out ask nothing. */
  only(cells: Cell[], readings: Reading[]): Reading[] {
    const marks = this.marksIn(cells);
    return readings.map((reading, position) => {
      const place = this.places[position] ?? -1;
      if (place < 0 || reading === undefined) return reading;
      const cell = cells[this.layout.mappingIndexes[position] ?? -1] ?? '';
      const isDate = this.plan.mappings[position]?.kind === 'date';
      return marks && this.isEdited(cell, reading, splitMarks(marks[place] ?? ''), isDate)
        ? reading
        : undefined;
    });
  }

  private marksIn(cells: Cell[]): string[] | undefined {
    const { tag, idIndex, stampIndex } = this.exported;
    return readStamp(tag, cellText(cells[idIndex] ?? ''), cleanText(cellText(cells[stampIndex] ?? '')));
  }

  private isEdited(cell: Cell, reading: Reading, marks: string[], isDate: boolean): boolean {
    const text = asCompared(typeof cell === 'number' ? numberText(cell) : cellText(cell));
    if (text === '' || marks.length === 0) return text !== '' || marks.length > 0;
    if (markOf(text) === marks[0]) return false;
    const isRead = reading !== null && !(reading instanceof Fault);
    if (isRead && markOf([reading].flat().join(', ')) === marks[0]) return false;
    const isEarly = typeof cell === 'object' ? cell.format === 'early_date' : isDate && Number(cell) < 0;
    if (isEarly) return !marks.includes(markOf(EARLY_DATE));
    // Where the column shows which of 3/4 is the day, swapping the two is an edit.
    if (isRead && isDate) return true;
    // A workbook keeps text as it was typed.
    if (this.exported.isWorkbook && typeof cell === 'string' && !mayBeTyped(text)) return true;
    return !spellingsBeforeSaving(text).some((spelling) => marks.includes(markOf(spelling)));
  }
}

export function editsOf(plan: Plan, layout: Layout): Edits | undefined {
  return layout.exported && new Edits(plan, layout, layout.exported);
}
