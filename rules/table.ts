import type { Statuses } from '../vocabulary/reports.js';

/** A workbook's cell whose format matters. Plain JSON. */
export type FormattedCell =
  /** A number with a percent sign or literal text: 0.15 is shown as `15%`, and 42 as `M-42`. */
  | { format: 'number'; value: number; shown: string }
  /** A date on one of a month's first twelve days, which Excel may have swapped. Any other is ISO text. */
  | { format: 'date'; value: string; shown: string }
  /** A date whose format hides its year or its day, as when Excel has taken `12/3` for one. `value` is ISO. */
  | { format: 'partial_date'; value: string; shown: string }
  /** A date before 1908: a mark for "no date", or a bare year that Excel took for a count of days. */
  | { format: 'early_date'; value: string; shown: string };

/** Text as typed, or a workbook's number cell, whose decimal mark is never in doubt. */
export type Cell = string | number | FormattedCell;

/** The cell as a person sees it. */
export function cellText(cell: Cell): string {
  return typeof cell === 'object' ? cell.shown : String(cell);
}

/**
 * A date order, whether Excel has swapped the date cells, the decimal mark that is not the country's, a leading
 * plus, a name with or without a title, or what parts a list's items.
 */
export type Trait =
  | ('dmy' | 'mdy' | 'ymd')
  | ('swapped' | 'unswapped')
  | ('.' | ',' | '+')
  | ('titled' | 'untitled')
  | ('comma' | 'semicolon' | 'pipe' | 'line_break' | 'colons');

/**
 * A trait in a log's notes: `dmy=3` if three cells of the original file showed it, or `dmy` if they were not
 * counted, and `dmy=here` if this row's cell was one. So correcting that cell takes its evidence back.
 */
export type Habit = Trait | `${Trait}=${number | 'here'}`;

/** The table and the row that a row first came from, through any number of error logs. */
export interface Origin {
  file: string;
  row: number;
}

/** What an error log remembers of a row. Columns are given by their index in the header. */
export interface Logged {
  /** Absent if the log has lost its notes. */
  origin?: Origin;
  /** What the columns showed in the original file. */
  habits: [column: number, habit: Habit][];
  /** Cells that went in with the original file, and that nobody has changed in the log. */
  written: number[];
}

/** What sets a row apart, besides its cells. Plain JSON. */
export interface RowMarks {
  /** A filter or the user has hidden it. */
  hidden?: true;
  /** The file ends in the middle of it. */
  cutOff?: true;
  /** For each column in which it belongs to a range merged downwards, that range's first row. */
  merged?: Record<number, number>;
  logged?: Logged;
  /** It comes late, and is kept under this id until it goes in. */
  waitingId?: number;
}

export interface Row {
  /** The number that a spreadsheet shows beside the row. */
  number: number;
  /** As many as the file gave: fewer or more than the header has are kept that way. */
  cells: Cell[];
  marks?: RowMarks;
}

/** What a row's keys found. */
export interface Match {
  outcome: 'one' | 'none' | 'several' | 'conflict' | 'other_key' | 'doubt' | 'forgotten';
  /** The friend's id, if the outcome is `one`, or `doubt`: no row at all, but word that row `number` may be theirs. */
  friend?: string;
  /** Bit n is set if the plan's key n found anybody. */
  foundBy: number;
  /** Some of the friends that the keys could mean. */
  candidates?: string[];
}

export type MatchedRow = Row & Match;

export interface ExportedColumn {
  heading: string;
  /** As in a mapping. */
  target: string;
}

/** An exported file as it has come back. Plain JSON. */
export interface Exported {
  /** Stands for the account and the columns. */
  tag: string;
  /** As they went out, which is the order of a stamp's marks. */
  columns: ExportedColumn[];
  idIndex: number;
  stampIndex: number;
  isWorkbook: boolean;
}

/** Where a job's columns are in its file. Stored as JSON with the run. */
export interface Layout {
  header: string[];
  keyIndex: number;
  /** One for each of the plan's further keys. */
  alsoIndexes?: number[];
  /** One for each of the plan's mappings, in their order; -1 for one that has a `value`. */
  mappingIndexes: number[];
  /** How the file was read, for the check to show. `headerRow` is 0 for none. */
  headerRow?: number;
  /** The option `headerRow` named the row that the columns' names find anyway. */
  isHeaderRowNeedless?: true;
  sheet?: string;
  /** For each target whose column has any, how many numbers have a plus sign. */
  signs?: Record<string, number>;
  /** Stands for this table in its rows' `Origin`. */
  origin: string;
  /** In an error log or a mended copy, the origin of the first file. */
  corrects?: string;
  /** It is a mended copy, or the error log of one. */
  isCorrection?: true;
  /** One for each of the plan's mappings: the columns of its `per`. */
  perIndexes?: number[][];
  /** The job's `where`. */
  where?: { index: number; values: string[] }[];
  statuses?: Statuses[];
  /** The file is one of the account's exports, or the error log of one. */
  exported?: Exported;
}

/** A spreadsheet's name for the column at an index: A, B, … Z, AA. */
export function columnLetters(index: number): string {
  return (
    (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
