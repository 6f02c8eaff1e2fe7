import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLoad } from '../hooks.js';
import { useWords } from '../words/index.js';
import { Button } from './button.js';
import { FaultNotice } from './notice.js';

type Cursor = string | number;

interface Props<Page> {
  load(cursor: Cursor | undefined): Promise<Page>;
  isLive?(page: Page): boolean;
  /** Gets the buttons that turn the page, to place them. */
  children(page: Page, turning: VNode): VNode | null;
}

/** A list that the API gives a page at a time. */
export function Pages<Page extends { next: Cursor | null }>({
  load,
  isLive,
  children,
}: Props<Page>): VNode | null {
  const t = useWords();
  const [trail, setTrail] = useState<Cursor[]>([]);
  const { data, latest, problem } = useLoad(trail.join(), () => load(trail.at(-1)), isLive);
  const failure = <FaultNotice fault={problem?.fault} />;
  if (!latest) return failure;
  const next = data?.next;
  const turning = (
    <>
      {failure}
      {(trail.length > 0 || latest.next) && (
        <div class="actions">
          <Button busy={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
            {t.previousPage}
          </Button>
          <Button busy={!next} onClick={() => next && setTrail([...trail, next])}>
            {t.nextPage}
          </Button>
        </div>
      )}
    </>
  );
  return children(latest, turning);
}
