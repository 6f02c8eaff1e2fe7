import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useLoad } from '../hooks.js';
import { useWords } from '../words/index.js';
import { Button } from './button.js';
import { FaultNotice } from './notice.js';

type Cursor = string | number;

interface Props<Page> {
  load(cursor: Cursor | undefined): Promise<Page>;
  /** The page is loaded anew when this changes. */
  variant?: string;
  isLive?(page: Page): boolean;
  /** Gets the buttons that turn the page, to place them. */
  children(page: Page, turning: VNode): VNode | null;
}

/** A list that the API gives a page at a time. */
export function Pages<Page extends { next: Cursor | null }>({
  load,
  variant,
  isLive,
  children,
}: Props<Page>): VNode | null {
  const t = useWords();
  const [trail, setTrail] = useState<Cursor[]>([]);
  const { data, latest, problem } = useLoad(`${variant} ${trail}`, () => load(trail.at(-1)), isLive);

  // The buttons are below the list, and a new page is read from its top.
  const buttons = useRef<HTMLDivElement>(null);
  const inSight = useRef('');
  useLayoutEffect(() => {
    if (!data || inSight.current === trail.join()) return;
    inSight.current = trail.join();
    const list = buttons.current?.previousElementSibling;
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }, [data]);
  const failure = <FaultNotice fault={problem?.fault} />;
  if (!latest) return failure;
  const next = data?.next;
  const turning = (
    <>
      {failure}
      {(trail.length > 0 || latest.next) && (
        <div ref={buttons} class="actions">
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
