import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { FixFault } from '../../features/proposal/schemas.js';
import { say } from '../../words/index.js';
import { get } from '../api.js';
import { dotted } from '../byline.js';
import { isOfColumn } from '../choices.js';
import { useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import type { Editing } from '../parts/setting.js';
import type { SkippedPage } from '../types.js';
import { useWords } from '../words/index.js';
import { isSameCell, withFix } from './fixes.js';

const ROWS_AT_ONCE = 5;
const CELLS_SHOWN = 4;

export interface Mending extends Editing {
  jobId: number;
  fixFaults: FixFault[];
}

interface Props {
  csvColumn: string;
  mending: Mending;
}

/** A field for each row that has one faulty text, since each may be another customer's. */
export function RowFixes({ rows, count, ...props }: Props & { rows: number[]; count: number }): VNode {
  const t = useWords();
  const [shown, setShown] = useState(() => {
    const { csvColumn, mending } = props;
    const isTyped = (row: number) =>
      mending.choices.options.fixes?.some((fix) => isSameCell(fix, { row, csvColumn }));
    return Math.max(ROWS_AT_ONCE, rows.findLastIndex(isTyped) + 1);
  });
  return (
    <div class="row-fixes">
      {rows.slice(0, shown).map((row) => (
        <RowFix key={row} row={row} {...props} />
      ))}
      {shown < rows.length ? (
        <Button look="link" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
          {t.mend.moreRows}
        </Button>
      ) : (
        count > rows.length && <p class="quiet">{t.mend.laterRows(count - rows.length)}</p>
      )}
    </div>
  );
}

function RowFix({ row, csvColumn, mending }: Props & { row: number }): VNode {
  const t = useWords();
  const id = useId();
  const { jobId, choices, fixFaults, onChange } = mending;
  const cell = { row, csvColumn };
  const { value = '' } = choices.options.fixes?.find((fix) => isSameCell(fix, cell)) ?? {};
  const fault = value !== '' && fixFaults.find((faulty) => isSameCell(faulty, cell))?.fault;
  const { data } = useLoad(`${jobId} ${row}`, () =>
    get<SkippedPage>(`jobs/${jobId}/skipped`, { run: 'dry-run', after: row - 1, limit: 1 }),
  );
  const others = data?.items[0]?.cells.filter((text, at) => text && !isOfColumn(cell, data.header[at] ?? ''));
  return (
    <div class="row-fix">
      <p>
        <b>{t.row(row)}</b> <span class="quiet">{dotted(...(others ?? []).slice(0, CELLS_SHOWN))}</span>
      </p>
      <input
        type="text"
        aria-label={t.mend.typedInRow(csvColumn, row)}
        aria-invalid={Boolean(fault)}
        aria-describedby={id}
        autocomplete="off"
        value={value}
        onInput={(event) => onChange(withFix(choices, [cell], event.currentTarget.value))}
      />
      <p id={id} class="doubt" aria-live="polite">
        {fault && `“${value}” ${say(fault, t.language)}`}
      </p>
    </div>
  );
}
