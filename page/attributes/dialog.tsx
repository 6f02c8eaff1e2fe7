import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { columnName } from '../../rules/text.js';
import type { AttributeType } from '../../vocabulary/attributes.js';
import { ATTRIBUTE_KEY, LONGEST_WORDING, MOST_OPTIONS } from '../../vocabulary/attributes.js';
import type { Definition } from '../../vocabulary/spec.js';
import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import { Field, Select, TextField } from '../parts/fields.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { Rights } from '../types.js';
import { useWords } from '../words/index.js';

export type NewAttribute = Definition & { key: string };

interface Props {
  /** Gives what the form begins with. */
  begin(): Promise<NewAttribute>;
  /** The target that is being changed, whose key is not taken. */
  own?: string;
  onDone(attribute: NewAttribute): void;
  onClose(): void;
}

export function AttributeDialog({ begin, own, onDone, onClose }: Props): VNode {
  const t = useWords();
  const words = t.newAttribute;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { data, problem } = useLoad('attribute', async () => ({
    attribute: (await get<Rights>('rights')).define ? await begin() : undefined,
  }));
  const close = (): void => dialog.current?.close();

  function done(attribute: NewAttribute): void {
    onDone(attribute);
    close();
  }

  return (
    <dialog ref={dialog} class="attribute" aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{words.title}</h2>
      {data?.attribute ? (
        <Form first={data.attribute} own={own} onDone={done} onCancel={close} />
      ) : (
        <>
          {problem ? (
            <FaultNotice fault={problem.fault} />
          ) : (
            <p role="status">{data ? words.inCms : t.loading}</p>
          )}
          <div class="actions">
            <Button onClick={close}>{words.close}</Button>
          </div>
        </>
      )}
    </dialog>
  );
}

function Form({
  first,
  own,
  onDone,
  onCancel,
}: Pick<Props, 'own' | 'onDone'> & { first: NewAttribute; onCancel(): void }): VNode {
  const t = useWords();
  const words = t.newAttribute;
  const { targets } = useShop();
  const others = targets.targets.filter(({ name }) => name !== own);
  const isTaken = (key: string): boolean =>
    others.some(({ name }) => columnName(name) === columnName(`custom.${key}`));
  const [label, setLabel] = useState(first.label ?? '');
  const [type, setType] = useState(first.type);
  const [lines, setLines] = useState(first.options?.join('\n') ?? '');
  // The server knows nothing of this file's other new attributes.
  const [key, setKey] = useState(() => {
    let free = first.key;
    for (let count = 2; isTaken(free); count++) free = `${first.key.replace(/_\d+$/, '')}_${count}`;
    return free;
  });
  const [tried, setTried] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);

  const hasOptions = type === 'select' || type === 'list';
  const typed = lines.split('\n').map((line) => line.replace(/\s+/g, ' ').trim());
  const options = typed.filter(
    (line, at) => line && typed.findIndex((other) => columnName(other) === columnName(line)) === at,
  );
  const attribute = {
    key: key.trim(),
    type,
    label: label.replace(/\s+/g, ' ').trim(),
    ...(hasOptions && options.length > 0 && { options }),
  };

  function flaw(): string | undefined {
    if (!attribute.label) return words.needLabel;
    if (others.some(({ name }) => columnName(targetLabel(t, targets, name)) === columnName(label)))
      return words.labelTaken;
    if (type === 'select' && options.length === 0) return words.needOptions;
    if (!ATTRIBUTE_KEY.test(attribute.key)) return words.badKey;
    if (isTaken(attribute.key)) return words.keyTaken;
    const isTooLong = [label, ...(attribute.options ?? [])].some((text) => text.length > LONGEST_WORDING);
    if (isTooLong || (attribute.options?.length ?? 0) > MOST_OPTIONS)
      return words.tooLong(MOST_OPTIONS, LONGEST_WORDING);
    return undefined;
  }

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        setTried(true);
        if (!flaw()) onDone(attribute);
      }}
    >
      <p class="quiet">{words.lead}</p>
      <TextField label={words.label} value={label} onChange={setLabel} />
      <Select
        label={words.type}
        value={type}
        options={Object.entries(words.types)}
        onChange={(next) => setType(next as AttributeType)}
      />
      {hasOptions && (
        <Field label={type === 'list' ? words.listOptions : words.options}>
          {(id) => (
            <textarea
              id={id}
              rows={5}
              value={lines}
              onInput={(event) => setLines(event.currentTarget.value)}
            />
          )}
        </Field>
      )}
      <TextField label={words.key} value={key} onChange={setKey} />
      {tried && flaw() && <Notice tone="bad">{flaw()}</Notice>}
      <div class="actions">
        <Button onClick={onCancel}>{words.cancel}</Button>
        <button type="submit" class="button primary">
          {words.use}
        </button>
      </div>
    </form>
  );
}
