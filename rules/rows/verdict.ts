// Why a row is in the error log.
import { Fault, type Reason } from '../../vocabulary/faults.js';
import { MALFORMED_MARK } from '../../vocabulary/log.js';
import { clip } from '../../words/quoting.js';
import { keyIndexes } from '../plan/layout.js';
import { keysOf, type Target } from '../plan/plan.js';
import { cellText, type MatchedRow, type Row } from '../table.js';
import { cleanText, isBlank } from '../text.js';
import type { FriendRows, Objection } from './friend-rows.js';
import { FILLER_PHONE } from './keys.js';
import type { RowReader } from './row-reader.js';

export interface Problem {
  fault: Fault;
  /** The index of the column whose cell it is about; -1 for a mapping's `value`, which goes by its `target`. */
  column?: number;
  target?: Target;
  /** False where nothing is wrong with the cell itself, as for a phone that is nobody's. */
  isFaultyCell?: false;
}

export interface Verdict {
  /** The first gives the row's reason. */
  problems: [Problem, ...Problem[]];
  /** Set if the row went in all the same, but for its problems' cells. */
  wentIn?: {
    /** The columns that the corrected log must not write again, as a later row of the friend may have won there. */
    written: number[];
  };
}

/** Gives a friend's name for a message. */
type Naming = (id: string) => string;

const HIDDEN = new Fault('hidden_row');
const FORGOTTEN = new Fault('forgotten.row');
const NO_MATCH = new Fault('no_match');
const MISSING_KEY = new Fault('missing_key');

export function reasonOf({ problems }: Verdict): Reason {
  return problems[0].fault.reason;
}

/** Undefined for a row that went in whole. `request` is its friend's, once that is settled. */
export function verdictOn(
  reader: RowReader,
  row: MatchedRow,
  request: FriendRows | undefined,
  nameOf: Naming,
): Verdict | undefined {
  if (reader.leftOut(row)) return undefined;
  if (row.outcome === 'forgotten') return { problems: [{ fault: FORGOTTEN }] };
  if (row.marks?.hidden) return { problems: [{ fault: HIDDEN }] };
  // Its cells may all be in the wrong columns, so their faults would only mislead.
  if (reader.isMalformed(row)) return { problems: [{ fault: shapeFault(reader, row) }] };

  const { costRow, costCell, withheld } = cellProblems(reader, row, request);
  if (!request) return verdictOf(oncePerCell(keyProblems(reader, row, nameOf), [...costRow, ...costCell]));
  if (costRow.length > 0) return verdictOf([...costRow, ...costCell]);
  if (request.objection) return verdictOf([objectionProblem(reader, request.objection), ...costCell]);
  return verdictOf([...costCell, ...withheld], { written: writtenColumns(reader, request) });
}

function verdictOf([first, ...others]: Problem[], wentIn?: Verdict['wentIn']): Verdict | undefined {
  return first && { problems: [first, ...others], wentIn };
}

/** A cell that is both key and target has one fault: its key's. */
function oncePerCell(ofKeys: Problem[], ofTargets: Problem[]): Problem[] {
  const faulty = ofKeys.filter(({ isFaultyCell }) => isFaultyCell !== false).map(({ column }) => column);
  return [...ofKeys, ...ofTargets.filter(({ column }) => !faulty.includes(column))];
}

function shapeFault({ layout, findings }: RowReader, { cells, marks }: Row): Fault {
  const mark = MALFORMED_MARK;
  if (marks?.cutOff) return new Fault('malformed_row.cut_off', { mark });
  const surplus = cells.slice(layout.header.length, cells.length - findings.padding);
  if (surplus.some((cell) => cellText(cell).includes(mark)))
    return new Fault('malformed_row.marked', { mark });
  const extra = surplus.every(isBlank) ? '' : clip(surplus.map(cellText).join(', '));
  return new Fault('malformed_row', { extra, mark });
}

function cellProblems(
  reader: RowReader,
  row: Row,
  request: FriendRows | undefined,
): Record<'costRow' | 'costCell' | 'withheld', Problem[]> {
  const found = { costRow: [] as Problem[], costCell: [] as Problem[], withheld: [] as Problem[] };
  // A column that feeds two targets can fail twice in the same way.
  const reported = new Set<string>();
  const isNew = (problem: string): boolean => reported.size < reported.add(problem).size;
  reader.read(row).forEach((reading, position) => {
    if (reading === undefined || request?.counts(row, position) === false) return;
    const { onInvalid, combine, target } = reader.plan.mappings[position] ?? {};
    const column = reader.columnOf(row, position, reading);
    const fault =
      reading instanceof Fault ? reading : reading === null ? undefined : request?.misfits?.get(position);
    const badRow = request?.withheld?.get(position);
    if (fault) {
      const cost = onInvalid === 'skip_cell' ? 'costCell' : 'costRow';
      if (isNew(`${cost} ${column} ${fault.code}`)) found[cost].push({ fault, column, target });
    } else if (
      badRow !== undefined &&
      !combine &&
      isNew(`withheld ${column === -1 ? target?.name : column}`)
    ) {
      found.withheld.push({
        fault: new Fault('other_row_skipped.cell', { row: badRow }),
        column,
        isFaultyCell: false,
      });
    }
  });
  return found;
}

/** For a row that found no one friend. The keys are taken in the file's order, as the job's does not matter. */
function keyProblems(reader: RowReader, row: MatchedRow, nameOf: Naming): Problem[] {
  const [indexes, planned] = [keyIndexes(reader.layout), keysOf(reader.plan)];
  const keys = reader
    .readKeys(row.cells)
    .map((read, slot) => ({
      read,
      column: indexes[slot] ?? -1,
      kind: planned[slot]?.kind,
      found: (row.foundBy >> slot) & 1,
    }))
    .sort((a, b) => a.column - b.column);
  const invalid = keys.flatMap(({ read, column }) =>
    read instanceof Fault && read !== FILLER_PHONE ? { fault: read, column } : [],
  );
  const valid = keys.filter(({ read }) => read === FILLER_PHONE || (Array.isArray(read) && read.length > 0));
  const friends = (row.candidates ?? []).map(nameOf);
  const about = (fault: Fault, chosen: typeof keys): Problem[] => [
    ...chosen.map(
      ({ read, column }): Problem => ({
        fault: read === FILLER_PHONE ? read : fault,
        column,
        isFaultyCell: false,
      }),
    ),
    ...invalid,
  ];

  if (row.outcome === 'conflict') return [{ fault: new Fault('conflicting_keys', { friends }) }, ...invalid];
  if (row.outcome === 'several') {
    return about(new Fault('ambiguous_match', { friends }), keys.filter(({ found }) => found).slice(0, 1));
  }
  if (row.outcome === 'other_key') {
    const unknown = valid.filter(({ kind, found }) => kind === 'exact' && !found);
    return about(new Fault('conflicting_keys.other_key', { friends }), unknown);
  }
  if (valid.length > 0 || invalid.length > 0) return about(NO_MATCH, valid);
  if (keys.length === 1) return [{ fault: MISSING_KEY, column: reader.layout.keyIndex }];
  const columns = keys.map(({ column }) => columnLabel(reader.layout.header, column));
  return [{ fault: new Fault('missing_key.several', { columns }) }];
}

function objectionProblem(reader: RowReader, objection: Objection): Problem {
  const { layout, plan } = reader;
  if (objection.to === 'all') {
    const { fault, position = -1 } = objection;
    return { fault, column: layout.mappingIndexes[position], target: plan.mappings[position]?.target };
  }
  if (objection.to === 'row') {
    return {
      fault: new Fault(objection.doubt ? 'other_row_skipped.doubt' : 'other_row_skipped', {
        row: objection.row,
      }),
    };
  }
  const { rows, position } = objection;
  const per = plan.mappings[position]?.per?.map((column) => clip(column)) ?? [];
  return {
    fault:
      per.length > 0
        ? new Fault('conflicting_rows.purchase', { rows, per })
        : new Fault('conflicting_rows', { rows }),
    column: layout.mappingIndexes[position],
  };
}

function writtenColumns({ layout }: RowReader, { rowCount, withheld, misfits }: FriendRows): number[] {
  if (rowCount === 1) return [];
  const leftOut = layout.mappingIndexes.filter(
    (_, position) => withheld?.has(position) || misfits?.has(position),
  );
  return [...new Set(layout.mappingIndexes)].filter((column) => column >= 0 && !leftOut.includes(column));
}

const LONGEST_LABEL = 100;

/** A column's name for a message or a count. Cut first, as a name may be a megabyte long. */
export function columnLabel(header: string[], column: number): string {
  return cleanText(clip(header[column] ?? '', LONGEST_LABEL));
}
