import { FileRows } from '../../db/match/file-rows.js';
import { RowList } from '../../db/reports/corrections.js';
import { ProfileSurvey } from '../../rules/columns/profile.js';
import { Survey } from '../../rules/columns/survey.js';
import { StatusSurvey } from '../../rules/orders/statuses.js';
import { createWhere } from '../../rules/orders/where.js';
import { counts, isExclusive, keysOf, type Plan } from '../../rules/plan/plan.js';
import type { ExpectedReader } from '../../rules/rows/expected-values.js';
import { createKeysReader } from '../../rules/rows/row-reader.js';
import type { Layout, Row } from '../../rules/table.js';

/** Turns each row of a file into its line for Postgres, and notes on the way what only the whole file can tell. */
export class RowLines {
  readonly rows: FileRows;
  readonly survey: Survey;
  readonly profiles: ProfileSurvey;
  readonly statuses: StatusSurvey | undefined;
  /** In an error log, where its rows came from. */
  readonly retried = new RowList();
  private readonly readKeys: ReturnType<typeof createKeysReader>;
  private readonly where: ReturnType<typeof createWhere> | undefined;
  private readonly matchesHidden: boolean;

  constructor(
    plan: Plan,
    layout: Layout,
    private readonly expected: ExpectedReader | undefined,
  ) {
    this.rows = new FileRows(keysOf(plan).length);
    this.survey = new Survey(plan, layout);
    this.profiles = new ProfileSurvey(layout);
    this.statuses = layout.where || plan.mappings.some(counts) ? new StatusSurvey(layout) : undefined;
    this.readKeys = createKeysReader(plan, layout);
    this.where = layout.where && createWhere(layout);
    this.matchesHidden = isExclusive(plan);
  }

  lineOf(row: Row): string {
    const { cells, marks } = row;
    const leftOut = this.where?.(row);
    if (marks?.logged?.origin) this.retried.add(marks.logged.origin);
    // A hidden row is skipped, and says nothing of its columns.
    if (marks?.hidden)
      return this.rows.lineOf(
        row,
        this.matchesHidden && !leftOut ? this.readKeys(cells) : [],
        undefined,
        'hidden',
      );
    this.survey.see(row, leftOut !== undefined);
    this.profiles.see(row);
    this.statuses?.see(row, leftOut);
    return this.rows.lineOf(row, this.readKeys(cells), this.expected?.read(row), leftOut && 'left_out');
  }
}
