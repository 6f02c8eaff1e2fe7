// Which columns of a table say who a row is about.
import { keyField, keysOf, type Plan, targetName } from '../../../rules/plan/plan.js';
import { type Cell, cellText, columnLetters } from '../../../rules/table.js';
import { columnName } from '../../../rules/text.js';
import { fieldOf } from './keys.js';

const MOST_COLUMNS_BY_LETTER = 1000;

export interface Column {
  field: string;
  /** A job finds its friends by it. Otherwise it is only written to a field that is a key. */
  isKey: boolean;
}

export interface PlannedFile {
  plan: Plan;
  /** The file has no header, so its columns go by their letters. */
  byLetter: boolean;
}

export class Columns {
  byIndex: (Column | undefined)[] = [];
  private readonly byName = new Map<string, Column>();

  /** `own` are the jobs of this file, and `others` all the account's. Columns keep their names from file to file. */
  constructor(own: PlannedFile[], others: PlannedFile[], keyFields: string[]) {
    for (const file of others.filter(({ byLetter }) => !byLetter))
      this.name(file, keyFields, own.length === 0);
    for (const file of own) this.name(file, keyFields, true);
    if (own.some(({ byLetter }) => byLetter))
      this.offer(Array.from({ length: MOST_COLUMNS_BY_LETTER }, (_, index) => columnLetters(index)));
  }

  /** Takes the row for the header if it names more columns than any before it. */
  offer(cells: Cell[]): void {
    const named = cells.map((cell) => this.byName.get(columnName(cellText(cell))));
    if (named.filter(Boolean).length > this.byIndex.filter(Boolean).length) this.byIndex = named;
  }

  private name({ plan }: PlannedFile, keyFields: string[], keysCount: boolean): void {
    for (const { column, target } of plan.mappings) {
      const field = fieldOf(targetName(target));
      if (column !== '' && keyFields.includes(field))
        this.byName.set(columnName(column), { field, isKey: false });
    }
    for (const key of keysOf(plan))
      this.byName.set(columnName(key.column), { field: keyField(key), isKey: keysCount });
  }
}
