import type { ComponentChildren, VNode } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { Problem } from '../api.js';
import { ShopContext } from '../shop.js';
import { useWords } from '../words/index.js';
import { FaultNotice } from './notice.js';

interface Props {
  title: string;
  lead?: string;
  /** From 1. */
  step?: number;
  children?: ComponentChildren;
}

/** Takes the focus when it appears, so that the keyboard and a screen reader start from its heading. */
export function Screen({ title, lead, step, children }: Props): VNode {
  const shop = useContext(ShopContext)?.name ?? 'friendmap';
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    document.title = `${title} · ${shop}`;
  }, [title, shop]);
  return (
    <>
      {step && <Steps current={step} />}
      <div class="heading">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {lead && <p class="quiet">{lead}</p>}
      </div>
      {children}
    </>
  );
}

/** Stands in for a screen whose data has not come. */
export function Waiting({ problem }: { problem?: Problem }): VNode {
  const t = useWords();
  if (!problem) return <Loading />;
  return (
    <Screen title={t.stuck.title}>
      <FaultNotice fault={problem.fault} fileName={problem.about.fileName} />
      {problem.code !== 'unavailable' && (
        <div class="actions">
          <a class="button" href="#/history">
            {t.stuck.history}
          </a>
          <a class="button primary" href="#/">
            {t.stuck.start}
          </a>
        </div>
      )}
    </Screen>
  );
}

export function Loading(): VNode {
  return (
    <p class="loading" role="status">
      {useWords().loading}
    </p>
  );
}

function Steps({ current }: { current: number }): VNode {
  const { steps } = useWords();
  return (
    <ol class="steps" aria-label={steps.label}>
      {steps.names.map((name, index) => (
        <li
          key={name}
          class={index + 1 < current ? 'done' : undefined}
          aria-current={index + 1 === current ? 'step' : undefined}
        >
          {name}
        </li>
      ))}
    </ol>
  );
}
