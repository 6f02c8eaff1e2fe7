import type { VNode } from 'preact';
import type { Fix } from '../../vocabulary/spec.js';
import { Chip } from '../parts/chip.js';
import type { Editing } from '../parts/setting.js';
import { useWords } from '../words/index.js';
import { isSameCell, withFix } from './fixes.js';

/** The fixes that were checked, less those that have been taken back since. */
export function FixList({ checked = [], editing }: { checked?: Fix[]; editing?: Editing }): VNode | null {
  const t = useWords();
  const present = editing ? (editing.choices.options.fixes ?? []) : checked;
  const fixes = present.filter((fix) => checked.some((own) => isSameCell(own, fix)));
  if (fixes.length === 0) return null;
  return (
    <section class="card">
      <h2>{t.mend.fixed}</h2>
      <p class="quiet">{t.mend.fixedHint}</p>
      <div class="tools replacements">
        {fixes.map((fix) => {
          const text = `${t.row(fix.row)} · ${fix.csvColumn}: ${fix.value === '' ? t.empty : fix.value}`;
          return (
            <Chip
              key={text}
              text={text}
              onRemove={editing && (() => editing.onChange(withFix(editing.choices, [fix])))}
            />
          );
        })}
      </div>
    </section>
  );
}
