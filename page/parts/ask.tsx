import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field } from './fields.js';

/** What the API takes of a search. */
const LONGEST = 1000;

interface Props {
  label: string;
  button: string;
  busy: boolean;
  onAnswer(text: string): void;
  /** Further choices, between the field and its button. */
  children?: ComponentChildren;
}

/** One line of text and its button. The browser is told not to remember it, as it may be a customer's phone. */
export function Ask({ label, button, busy, onAnswer, children }: Props): VNode {
  const [text, setText] = useState('');
  const isIdle = busy || text.trim() === '';
  return (
    <form
      class="ask"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isIdle) onAnswer(text.trim());
      }}
    >
      <Field label={label}>
        {(id) => (
          <input
            id={id}
            type="text"
            autocomplete="off"
            spellcheck={false}
            maxLength={LONGEST}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
      </Field>
      {children}
      <button type="submit" class="button primary" aria-disabled={isIdle}>
        {button}
      </button>
    </form>
  );
}
