import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Loading, Screen } from '../parts/screen.js';
import { keepPlace, type Lapse } from '../session.js';
import { useWords } from '../words/index.js';

/** For another tab to answer with its token. */
const PATIENCE_MS = 1000;

export function SignedOutScreen({ lapse }: { lapse: Lapse }): VNode {
  const { signedOut } = useWords();
  const [hoping, setHoping] = useState(lapse === 'absent');
  useLayoutEffect(() => {
    if (!hoping) return keepPlace();
    const timer = setTimeout(() => setHoping(false), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [hoping]);
  if (hoping) return <Loading />;
  return (
    <Screen title={signedOut.titles[lapse]}>
      <p class="card">{signedOut.text}</p>
    </Screen>
  );
}
