import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { asProblem, type Problem, upload } from '../api.js';
import { useWords } from '../words/index.js';
import { Button } from './button.js';
import { FaultNotice, Notice } from './notice.js';

interface Props {
  title: string;
  hint: string;
  button: string;
  /** It is what the screen is for. */
  main?: boolean;
  onUploaded(uploadId: string, fileName: string): void;
}

export function DropZone({ title, hint, button, main, onUploaded }: Props): VNode {
  const t = useWords();
  const [sent, setSent] = useState<number>();
  const [hovered, setHovered] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const [dropped, setDropped] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const sending = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => sending.current?.abort(), []);

  async function send(files: FileList | null | undefined): Promise<void> {
    const [file, ...others] = files ?? [];
    setDropped(files?.length ?? 0);
    if (!file || others.length > 0) return;
    sending.current?.abort();
    sending.current = new AbortController();
    setProblem(undefined);
    setSent(0);
    try {
      onUploaded(await upload(file, setSent, sending.current.signal), file.name);
    } catch (error) {
      setProblem(asProblem(error));
    }
    setSent(undefined);
  }

  function stop(): void {
    sending.current?.abort();
    setSent(undefined);
  }

  const idle = sent === undefined;
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the button does the same without a mouse */}
      <div
        class={`drop${main ? ' main' : ''}${hovered ? ' hovered' : ''}`}
        onDragOver={() => setHovered(true)}
        onDragLeave={() => setHovered(false)}
        onDrop={(event) => {
          setHovered(false);
          send(event.dataTransfer?.files);
        }}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 15V4m-4.5 4.5L12 4l4.5 4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3" />
        </svg>
        <strong aria-live="polite">{idle ? title : t.upload.sending}</strong>
        {idle ? <p class="quiet">{hint}</p> : <progress value={sent} aria-label={t.upload.sending} />}
        <Button
          look={main && idle ? 'button primary' : 'button'}
          onClick={idle ? () => input.current?.click() : stop}
        >
          {idle ? button : t.upload.stop}
        </Button>
        <input
          ref={input}
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.zip,.gz"
          hidden
          onChange={({ currentTarget }) => {
            send(currentTarget.files);
            // So that the same file can be chosen again.
            currentTarget.value = '';
          }}
        />
      </div>
      {dropped > 1 && <Notice tone="bad">{t.upload.oneAtATime(dropped)}</Notice>}
      <FaultNotice fault={problem?.fault} />
    </>
  );
}
