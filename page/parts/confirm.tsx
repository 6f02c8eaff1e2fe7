import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useShop } from '../shop.js';
import { useWords } from '../words/index.js';
import { Button } from './button.js';

interface Props {
  title: string;
  text: ComponentChildren;
  yes: string;
  no: string;
  /** Whatever the answer, and before `onYes`. */
  onClose(): void;
  onYes(): void;
}

/** The browser's own dialog holds the focus, starts on "no", and gives the focus back. */
export function Confirm({ title, text, yes, no, onClose, onYes }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const shop = useWords().shop(useShop().name);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-text`}
      onClose={({ currentTarget: { returnValue } }) => {
        onClose();
        if (returnValue === 'yes') onYes();
      }}
    >
      <h2 id={`${id}-title`}>{title}</h2>
      <p id={`${id}-text`}>
        <strong>{shop}</strong>
        <br />
        {text}
      </p>
      <div class="actions">
        <button type="button" class="button" autofocus onClick={() => dialog.current?.close()}>
          {no}
        </button>
        <button type="button" class="button danger" onClick={() => dialog.current?.close('yes')}>
          {yes}
        </button>
      </div>
    </dialog>
  );
}

/** A button that asks before it acts. */
export function ConfirmedButton({
  label,
  busy,
  ...question
}: Omit<Props, 'onClose'> & { label: string; busy?: boolean }): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button busy={busy} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && <Confirm {...question} onClose={() => setAsking(false)} />}
    </>
  );
}
