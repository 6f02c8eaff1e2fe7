import Big from 'big.js';
import { Fault } from '../../vocabulary/faults.js';
import type { Reading } from '../cells/cell.js';
import { MOMENT_ID } from '../changes/memory.js';
import { type Edit, isEmpty, type Stored, type StoredFriend, storedDayOf } from '../changes/stored-values.js';
import type { Mapping } from '../plan/plan.js';
import type { Row } from '../table.js';
import { FriendRows, type Objection } from './friend-rows.js';

const SAME_DAY: Objection = { to: 'all', fault: new Fault('same_day') };

interface Dated {
  row: Row;
  readings: Reading[];
  day: string;
  /** In seconds, if the cell has a time. */
  moment: number | undefined;
}

/** A friend's rows in a job with `asOf`. Only the newest counts, and only if it is not older than what is stored. */
export class NewestRow extends FriendRows {
  private readonly position = this.mappings.findIndex(({ asOf }) => asOf);
  private newest: Dated | undefined;

  override add(row: Row, readings: Reading[]): void {
    this.rowCount++;
    const day = readings[this.position];
    if (typeof day !== 'string') {
      this.holdBack(row.number);
      return;
    }
    const dated = { row, readings, day, moment: this.reader.readMoment(row, day) };
    if (!this.newest || isNewer(dated, this.newest)) this.newest = dated;
  }

  override close(): boolean {
    if (this.newest) {
      this.firstRow = this.newest.row.number;
      this.asked = this.withoutFaults(this.firstRow, this.newest.readings);
    }
    return super.close();
  }

  override counts(row: Row, position: number): boolean {
    return position === this.position || row.number === this.firstRow;
  }

  override wantedMemory(position: number): string[] | undefined {
    return position === this.position ? [MOMENT_ID] : undefined;
  }

  override decide(friend: StoredFriend): Edit | undefined {
    const { position, mappings, newest } = this;
    if (!newest) return undefined;
    const { day, moment } = newest;
    const storedDay = storedDayOf(friend.values[position] ?? null) ?? '';
    const was = this.recalled(position).get(MOMENT_ID);
    // The CMS may have changed the day since, and the time is then another day's.
    const known =
      was && new Date(was.toNumber() * 1000).toISOString().startsWith(day) ? was.toNumber() : undefined;
    const isTimed = day === storedDay && moment !== undefined && known !== undefined;

    this.isOlder = day < storedDay || (isTimed && moment < known);
    const edit = super.decide(friend);
    if (this.isOlder || this.objection) return edit;
    if (day === storedDay && !isTimed) {
      // Nothing says which of the two came later, so only what is empty is filled.
      const overwrites = mappings.some(
        (mapping, at) =>
          edit?.values[at] !== undefined &&
          at !== position &&
          overwritesValue(mapping, friend.values[at] ?? null),
      );
      if (overwrites) this.objection = SAME_DAY;
      return overwrites ? undefined : edit;
    }
    if (moment !== undefined && moment !== known) {
      this.remembering(
        position,
        [{ id: MOMENT_ID, amount: new Big(moment), was: was ?? new Big(0) }],
        undefined,
      );
    }
    return edit;
  }
}

/** A list that only gains items loses nothing. */
function overwritesValue(mapping: Mapping, stored: Stored): boolean {
  return mapping.mode !== 'add' && !isEmpty(mapping, stored);
}

function isNewer(a: Dated, b: Dated): boolean {
  if (a.day !== b.day) return a.day > b.day;
  const [first, second] = [a.moment ?? Number.NEGATIVE_INFINITY, b.moment ?? Number.NEGATIVE_INFINITY];
  return first === second ? a.row.number > b.row.number : first > second;
}
