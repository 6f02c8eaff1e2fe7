import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Definition, MappingInput } from '../../vocabulary/spec.js';
import { Button } from '../parts/button.js';
import { Select } from '../parts/fields.js';
import { useWords } from '../words/index.js';
import type { NewAttribute } from './dialog.js';
import { AttributeDialog } from './dialog.js';

/** Stands in the list of targets for the dialog. */
const NEW = 'new';

interface Props {
  label: string;
  mapping: MappingInput;
  options: [value: string, text: string][];
  propose(): Promise<NewAttribute>;
  onChange(target: string, newAttribute?: Definition): void;
}

/** A column's list of targets, which ends in "New attribute…". */
export function TargetSelect({ label, mapping, options, propose, onChange }: Props): VNode {
  const words = useWords().newAttribute;
  const [asked, setAsked] = useState<'new' | 'own'>();
  const { target, newAttribute } = mapping;
  const own = newAttribute && { ...newAttribute, key: target.replace('custom.', '') };
  return (
    <>
      <Select
        label={label}
        value={asked === 'new' ? NEW : target}
        options={[...options, [NEW, words.choose]]}
        onChange={(chosen) => (chosen === NEW ? setAsked('new') : onChange(chosen))}
      />
      {own && (
        <p class="tip new-attribute">
          {words.isNew}{' '}
          <Button look="link" onClick={() => setAsked('own')}>
            {words.change}
          </Button>
        </p>
      )}
      {asked && (
        <AttributeDialog
          begin={own && asked === 'own' ? async () => own : propose}
          own={own ? target : undefined}
          onDone={({ key, ...definition }) => onChange(`custom.${key}`, definition)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
