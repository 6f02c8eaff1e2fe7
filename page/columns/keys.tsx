import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Review } from '../../features/proposal/schemas.js';
import type { KeyInput, MOST_KEYS } from '../../vocabulary/spec.js';
import { percent } from '../../words/quoting.js';
import type { Choices } from '../choices.js';
import { isOfColumn, NO_KEY } from '../choices.js';
import { useOnceTrue } from '../hooks.js';
import { Button } from '../parts/button.js';
import { Select } from '../parts/fields.js';
import { type Editing, SettingSelect } from '../parts/setting.js';
import { jobSetting } from '../settings.js';
import { useShop } from '../shop.js';
import { targetOptions } from '../targets.js';
import { useWords } from '../words/index.js';

/** By its type alone, which keeps the schemas out of the page's bundle. */
const MOST: typeof MOST_KEYS = 5;

interface Props extends Editing {
  columns: string[];
  review: Review | undefined;
  proposed: Choices;
  /** Why a column is not proposed as a key. */
  remarks: string[];
}

export function Keys({ columns, review, proposed, remarks, ...editing }: Props): VNode {
  const t = useWords();
  const words = t.columns;
  const { account, targets } = useShop();
  const { choices, onChange } = editing;
  const { keys, options } = choices;
  const [more, setMore] = useState(false);
  const showsDuplicates = useOnceTrue(more || options.duplicates !== undefined);
  const showsHiddenRows = useOnceTrue(options.hiddenRows !== undefined);
  const setKeys = (next: KeyInput[]): void => onChange({ ...choices, keys: next });

  /** The field was the old column's. The new one gets what it is known to hold, or none. */
  function withColumn(key: KeyInput, csvColumn: string): KeyInput {
    if (!key.csvColumn && key.field) return { ...key, csvColumn };
    const known = [
      ...proposed.keys.filter((own) => isOfColumn(own, csvColumn)).map(({ field }) => field),
      ...[...choices.mappings, ...proposed.mappings]
        .filter((own) => isOfColumn(own, csvColumn))
        .map(({ target }) => target.replace(/^field\./, '')),
    ];
    return { csvColumn, field: known.find((field) => targets.keys.includes(field)) ?? '' };
  }

  return (
    <section class="card">
      <h2>{words.keyTitle}</h2>
      {keys.map((key, at) => {
        const tried = review?.keys.find((own) => own.field === key.field && isOfColumn(own, key.csvColumn));
        return (
          <fieldset key={at} class="key" aria-label={words.key(at + 1)}>
            <Select
              label={words.keyColumn}
              value={key.csvColumn}
              options={['', ...columns].map((column) => [column, column || t.choose])}
              onChange={(csvColumn) => setKeys(keys.with(at, withColumn(key, csvColumn)))}
            />
            <Select
              label={words.keyField}
              value={key.field}
              options={[['', t.choose], ...targetOptions(t, targets, targets.keys)]}
              onChange={(field) => setKeys(keys.with(at, { ...key, field }))}
            />
            <div class="tools">
              {tried && (
                <span class={tried.found > 0 ? 'badge success' : 'badge failed'}>
                  {words.finds(percent(tried.share))}
                </span>
              )}
              {keys.length > 1 && (
                <Button look="link" onClick={() => setKeys(keys.toSpliced(at, 1))}>
                  {t.remove}
                </Button>
              )}
            </div>
          </fieldset>
        );
      })}
      <p class="quiet" role="status">
        {review && words.findTogether(percent(review.share), review.sampled)} {remarks.join(' ')}
      </p>
      {(showsDuplicates || showsHiddenRows) && (
        <div class="fields">
          {showsDuplicates && (
            <SettingSelect setting={jobSetting(t, 'duplicates', account.duplicates)} {...editing} />
          )}
          {showsHiddenRows && <SettingSelect setting={jobSetting(t, 'hiddenRows')} {...editing} />}
        </div>
      )}
      <div class="tools">
        {keys.length < MOST && (
          <Button look="link" onClick={() => setKeys([...keys, NO_KEY])}>
            {words.addKey}
          </Button>
        )}
        {(more || !showsDuplicates) && (
          <Button look="link" expanded={more} onClick={() => setMore(true)}>
            {words.more}
          </Button>
        )}
      </div>
    </section>
  );
}
