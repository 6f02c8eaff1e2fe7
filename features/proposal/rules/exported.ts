// An export that comes back says itself where its columns go.

import { Survey } from '../../../rules/columns/survey.js';
import { refuseOtherKeys } from '../../../rules/exported/edits.js';
import { layoutOf, usedColumns } from '../../../rules/plan/layout.js';
import { planned, uniqueKeyOf } from '../../../rules/plan/make-plan.js';
import type { Catalog, Plan } from '../../../rules/plan/plan.js';
import { RowReader } from '../../../rules/rows/row-reader.js';
import type { Exported } from '../../../rules/table.js';
import { cleanText } from '../../../rules/text.js';
import type { KeyInput, MappingInput } from '../../../vocabulary/spec.js';
import { message } from '../../../words/index.js';
import type { Proposal } from '../schemas.js';
import { mappingsByName } from './mappings.js';
import type { Sample } from './sample.js';
import { findColumn, requireColumn, usableColumns } from './sample.js';

/** A column that someone has added goes by its name. */
export function proposeForExport(
  sample: Sample,
  exported: Exported,
  known: { catalog: Catalog; keys?: KeyInput[]; mappings?: MappingInput[] },
): Proposal {
  const columns = usableColumns(sample);
  const own = exported.columns.flatMap(({ heading, target }) => {
    const column = findColumn(columns, heading);
    return column ? [{ column, target }] : [];
  });
  const added = columns.filter(
    (column) =>
      ![exported.idIndex, exported.stampIndex].includes(column.index) &&
      !own.some((other) => other.column === column),
  );
  const mappings = [
    ...own
      .map(({ column, target }) => ({ csvColumn: column.name, target, mode: 'replace' as const }))
      .filter((mapping) => planned(mapping, known.catalog)),
    ...mappingsByName(added, sample, known.catalog).mappings.filter(
      ({ target }) => !own.some((other) => other.target === target),
    ),
  ];
  const csvColumn = cleanText(sample.header[exported.idIndex] ?? '');
  return {
    uniqueKey: uniqueKeyOf(known.keys ?? [{ field: 'user_id', csvColumn }]),
    mappings: known.mappings ?? mappings,
    options: sample.isLog ? {} : { headerRow: sample.headerRow },
    source: 'export',
    reasons: [message('proposed.export')],
  };
}

/** With the mapped cells that nobody has edited as blanks, since they have no faults and raise no question. */
export function withOnlyEdits(sample: Sample, plan: Plan): Sample {
  const { header, exported } = sample;
  if (!exported) return sample;
  const columns = usableColumns(sample);
  const indexes = usedColumns(plan).map((name) => requireColumn(columns, name).index);
  const layout = { ...layoutOf(plan, { header, indexes }), exported };
  refuseOtherKeys(plan, layout);
  const survey = new Survey(plan, layout);
  for (const row of sample.rows) survey.see(row);
  const reader = new RowReader(plan, layout, survey.findings());
  const rows = sample.rows.map((row) => {
    const readings = reader.read(row);
    const edited = layout.mappingIndexes.filter((_, position) => readings[position] !== undefined);
    const isKept = (index: number): boolean =>
      index === exported.idIndex || edited.includes(index) || !layout.mappingIndexes.includes(index);
    return { ...row, cells: row.cells.map((cell, index) => (isKept(index) ? cell : '')) };
  });
  return { ...sample, rows };
}
