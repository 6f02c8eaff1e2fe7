import type { VNode } from 'preact';
import type { MappingInput } from '../../vocabulary/spec.js';
import { Button } from '../parts/button.js';
import { Select, TextField, Tick } from '../parts/fields.js';
import { type Editing, editingOnly, SettingSelect } from '../parts/setting.js';
import { mappingSetting } from '../settings.js';
import { useShop } from '../shop.js';
import { findTarget, targetOptions, valueOptions } from '../targets.js';
import { useWords } from '../words/index.js';

/** The values that every matched friend gets, such as a campaign's tag. */
export function Constants(editing: Editing): VNode {
  const t = useWords();
  const words = t.columns;
  const { targets } = useShop();
  const { choices, onChange } = editing;
  const setMappings = (mappings: MappingInput[]): void => onChange({ ...choices, mappings });

  function line(mapping: MappingInput, place: number): VNode {
    const at = choices.mappings.indexOf(mapping);
    const target = findTarget(targets, mapping.target);
    const value = [mapping.value ?? ''].flat().join(', ');
    const listed = target && valueOptions(t, target);
    const field = {
      label: words.value,
      value,
      onChange: (text: string) => setMappings(choices.mappings.with(at, { ...mapping, value: text })),
    };
    return (
      <fieldset key={place} class="column" aria-label={words.constant}>
        <div class="about">
          <strong>{words.constant}</strong>{' '}
          <Button look="link" onClick={() => setMappings(choices.mappings.toSpliced(at, 1))}>
            {t.remove}
          </Button>
        </div>
        <div class="mapping">
          <div class="fields">
            <Select
              label={words.saveAs}
              value={mapping.target}
              options={[['', t.choose], ...targetOptions(t, targets)]}
              onChange={(name) => setMappings(choices.mappings.with(at, { target: name, value: '' }))}
            />
            {target &&
              (listed && (value === '' || listed.some(([option]) => option === value)) ? (
                <Select {...field} options={[['', t.choose], ...listed]} />
              ) : (
                <TextField {...field} />
              ))}
            {target && (
              <SettingSelect
                setting={mappingSetting(t, 'mode', target)}
                target={target.name}
                {...editingOnly(editing, mapping)}
              />
            )}
          </div>
          {target?.kind === 'list' && (
            <Tick
              label={t.orders.onlyThese}
              checked={Boolean(mapping.exclusive)}
              onChange={(isOn) =>
                setMappings(choices.mappings.with(at, { ...mapping, exclusive: isOn || undefined }))
              }
            />
          )}
        </div>
      </fieldset>
    );
  }

  return (
    <>
      {choices.mappings.filter(({ csvColumn }) => !csvColumn).map(line)}
      <div class="column">
        <Button look="link" onClick={() => setMappings([...choices.mappings, { target: '', value: '' }])}>
          {words.addConstant}
        </Button>
      </div>
    </>
  );
}
