import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Message } from '../../words/index.js';
import { TOO_LATE, wordFault } from '../faults.js';
import { ShopContext } from '../shop.js';
import { useWords } from '../words/index.js';

export function Notice({
  tone,
  children,
}: {
  tone: 'good' | 'warn' | 'bad';
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}

interface Props {
  fault: Message | null | undefined;
  /** The job's own words, for a fault that is not known as data, as when the CMS's own code ran the job. */
  stored?: string | null;
  fileName?: string;
}

export function FaultNotice({ fault, stored, fileName }: Props): VNode | null {
  const t = useWords();
  const shop = useContext(ShopContext);
  if (!fault && !stored) return null;
  const { text, forAdministrator, otherJob } = fault
    ? wordFault(t, shop, fault)
    : { text: t.problems.unworded, forAdministrator: stored, otherJob: undefined };
  const link = `#/jobs/${otherJob}`;
  return (
    <Notice tone={TOO_LATE.test(fault?.code ?? '') ? 'warn' : 'bad'}>
      {fileName && <strong>{fileName}</strong>}
      <p>
        {text} {otherJob && link !== location.hash && <a href={link}>{t.problems.seeJob}</a>}
      </p>
      {forAdministrator && (
        <details>
          <summary>{t.problems.forAdministrator}</summary>
          <p>{forAdministrator}</p>
        </details>
      )}
    </Notice>
  );
}
