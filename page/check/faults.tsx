import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SharersLink } from '../export/coverage.js';
import { Button } from '../parts/button.js';
import { SettingSelect } from '../parts/setting.js';
import { answerIn, withAnswer } from '../settings.js';
import { useWords } from '../words/index.js';
import type { FaultGroup } from './cures.js';
import { FaultyValue, isAnswered } from './faulty-value.js';
import type { Mending } from './row-fixes.js';

const FIRST_SHOWN = 4;

/** One column's cells that share a fault, with the answers that mend them. */
export function Faults({ group, mending }: { group: FaultGroup; mending?: Mending }): VNode {
  const t = useWords();
  const { column, count, words, settings } = group;
  const [what, cure] = words;
  const title = column ? `${column}: ${what}` : what;
  const values = group.values.filter(({ value }) => value !== '' || group.types);
  const hasAnswers = Boolean(group.types) || group.replacements.length > 0;
  // Where one option mends them all, single values would only be in the way.
  const isBrief = !hasAnswers || settings.length > 1;
  const atFirst = isBrief ? 0 : FIRST_SHOWN;
  // An answer that was kept through a reload must be in sight.
  const [all, setAll] = useState(() =>
    values.slice(atFirst).some((own) => mending && isAnswered(mending.choices, group, own)),
  );
  const shown = values.slice(0, all ? undefined : atFirst);
  const mendsSingly = isBrief && hasAnswers && values.length > 0;
  const others = count - shown.reduce((sum, value) => sum + value.count, 0);
  return (
    <fieldset class="fault" aria-label={title}>
      <div>
        <h3>
          {title} <span class="badge failed">{t.rows(count)}</span>
        </h3>
        <p class="quiet">
          {cure} {group.reason === 'ambiguous_match' && <SharersLink />}
        </p>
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
        <FaultyValue key={faulty.value} {...faulty} group={group} mending={mending} />
      ))}
      {shown.length > 0 && others > 0 && <p class="quiet">{t.mend.others(others)}</p>}
      {(mendsSingly || values.length > FIRST_SHOWN) && (
        <Button look="link" expanded={all} onClick={() => setAll(!all)}>
          {all ? t.showFewer : mendsSingly ? t.mend.oneByOne : t.mend.showAll(values.length)}
        </Button>
      )}
      {mending && settings.length > 0 && (
        <div class="fields">
          {settings.map(({ setting, targets: [first, ...rest] }, at) => (
            <SettingSelect
              key={at}
              setting={setting}
              target={first}
              choices={mending.choices}
              onChange={(next) => {
                const place = answerIn(next, setting, first);
                mending.onChange(rest.reduce((own, target) => withAnswer(own, setting, place, target), next));
              }}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}
