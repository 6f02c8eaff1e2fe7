import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../parts/button.js';
import { type Editing, SettingSelect } from '../parts/setting.js';
import { answerIn, withAnswer } from '../settings.js';
import { useWords } from '../words/index.js';
import type { FaultGroup } from './cures.js';
import { FaultyValue } from './faulty-value.js';

const FIRST_SHOWN = 4;

/** One column's cells that share a fault, with the answers that mend them. */
export function Faults({ group, editing }: { group: FaultGroup; editing?: Editing }): VNode {
  const t = useWords();
  const [all, setAll] = useState(false);
  const { column, count, words, settings } = group;
  const [what, cure] = words;
  const title = column ? `${column}: ${what}` : what;
  const values = group.values.filter(({ value }) => value !== '');
  // Where one option mends them all, single values would only be in the way.
  const isBrief = !group.replace || settings.length > 1;
  const shown = values.slice(0, all ? undefined : isBrief ? 0 : FIRST_SHOWN);
  const mendsSingly = isBrief && group.replace && values.length > 0;
  const others = count - shown.reduce((sum, value) => sum + value.count, 0);
  return (
    <fieldset class="fault" aria-label={title}>
      <div>
        <h3>
          {title} <span class="badge failed">{t.rows(count)}</span>
        </h3>
        <p class="quiet">{cure}</p>
        {shown.length === 0 && values.length > 0 && (
          <p class="quiet samples">
            {values
              .slice(0, FIRST_SHOWN)
              .map(({ value }) => value)
              .join(' · ')}
          </p>
        )}
      </div>
      {shown.map((faulty) => (
        <FaultyValue key={faulty.value} {...faulty} group={group} editing={editing} />
      ))}
      {shown.length > 0 && others > 0 && <p class="quiet">{t.mend.others(others)}</p>}
      {(mendsSingly || values.length > FIRST_SHOWN) && (
        <Button look="link" expanded={all} onClick={() => setAll(!all)}>
          {all ? t.showFewer : mendsSingly ? t.mend.oneByOne : t.mend.showAll(values.length)}
        </Button>
      )}
      {editing && settings.length > 0 && (
        <div class="fields">
          {settings.map(({ setting, targets: [first, ...rest] }, at) => (
            <SettingSelect
              key={at}
              setting={setting}
              target={first}
              choices={editing.choices}
              onChange={(next) => {
                const place = answerIn(next, setting, first);
                editing.onChange(rest.reduce((own, target) => withAnswer(own, setting, place, target), next));
              }}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}
