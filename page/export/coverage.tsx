import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Coverage, Sharers } from '../../features/export/schemas.js';
import { percent } from '../../words/quoting.js';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import { FaultNotice } from '../parts/notice.js';
import { Loading } from '../parts/screen.js';
import { Table } from '../parts/table.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import { useWords } from '../words/index.js';
import { Downloads } from './chooser.js';
import { useRights } from './rights.js';

/** On People: how many friends each key finds, who shares one, and the way to an export. */
export function KeyCoverage(): VNode {
  const t = useWords();
  const words = t.coverage;
  const { data, problem } = useLoad('coverage', () => get<Coverage>('coverage'));
  const mayExport = useRights().data?.export;
  return (
    <section class="card">
      <div class="split">
        <div>
          <h2>{words.title}</h2>
          <p class="quiet">{data ? words.lead(data.friends) : !problem && t.loading}</p>
        </div>
        <a class="button" href="#/people/export">
          {t.exporting.title}
        </a>
      </div>
      <FaultNotice fault={problem?.fault} />
      {Boolean(data?.friends) &&
        data?.keys.map((key) => (
          <KeyLine key={key.field} {...{ counts: key, mayExport }} friends={data.friends} />
        ))}
    </section>
  );
}

interface Props {
  counts: Coverage['keys'][number];
  friends: number;
  mayExport?: boolean;
}

function KeyLine({ counts: { field, have, shared }, friends, mayExport }: Props): VNode {
  const t = useWords();
  const words = t.coverage;
  const label = targetLabel(t, useShop().targets, field);
  const [open, setOpen] = useState(false);
  return (
    <fieldset class="coverage" aria-label={label}>
      <div class="split">
        <strong>{label}</strong>
        <span>{words.finds(have - shared, percent((have - shared) / friends))}</span>
      </div>
      <svg viewBox={`0 0 ${friends} 1`} preserveAspectRatio="none" aria-hidden="true">
        <rect class="good" width={have - shared} height="1" />
        <rect class="bad" x={have - shared} width={shared} height="1" />
      </svg>
      {shared > 0 && (
        <div class="tools">
          <span class="marked bad">{words.shared(shared)}</span>
          {mayExport && (
            <Button look="link" expanded={open} onClick={() => setOpen(!open)}>
              {words.who}
            </Button>
          )}
        </div>
      )}
      {open && <SharerList field={field} label={label} shared={shared} />}
    </fieldset>
  );
}

function SharerList({ field, label, shared }: { field: string; label: string; shared: number }): VNode {
  const t = useWords();
  const words = t.coverage;
  const { data, problem } = useLoad(field, () => get<Sharers>('coverage/shared', { field }));
  if (!data) return problem ? <FaultNotice fault={problem.fault} /> : <Loading />;
  const listed = data.items.reduce((sum, { count }) => sum + count, 0);
  return (
    <>
      <Table
        label={words.who}
        kind="preview"
        header={[label, words.friends]}
        rows={data.items.map(({ key, count, friends }) => [
          key,
          [...friends, ...(count > friends.length ? [words.more(count - friends.length)] : [])].join(', '),
        ])}
      />
      <p class="quiet">{listed < shared ? words.cureAll : words.cure}</p>
      <Downloads choice={{ shared: field }} formats={['xlsx']} fileName={`${words.fileName}-${label}`} />
    </>
  );
}

/** Beside `ambiguous_match`. */
export function SharersLink(): VNode {
  return <a href="#/people">{useWords().coverage.link}</a>;
}
