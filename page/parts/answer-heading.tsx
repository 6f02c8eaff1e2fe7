import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Heads what has come in answer to a button, and takes the focus so that it is seen and spoken. */
export function AnswerHeading({ children }: { children: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <h2 ref={heading} tabIndex={-1}>
      {children}
    </h2>
  );
}
