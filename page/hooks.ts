import { useEffect, useRef, useState } from 'preact/hooks';
import { asProblem, type Problem } from './api.js';

const POLL_MS = 700;
const RETRY_MS = 3000;

export interface Loaded<T> {
  data?: T;
  /** `data`, or else the last that any key gave, so that a form keeps its place while it loads. */
  latest?: T;
  problem?: Problem;
  /** Shows `data`, if given, and loads again. */
  refresh(data?: T): void;
}

/** Loads whenever `key` changes, again and again while `isLive`, and on through an outage. */
export function useLoad<T>(key: string, load: () => Promise<T>, isLive?: (data: T) => boolean): Loaded<T> {
  const [state, setState] = useState<{ key: string; data?: T; problem?: Problem }>({ key });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function look(): Promise<void> {
      try {
        const data = await load();
        if (!wanted) return;
        setState({ key, data });
        if (isLive?.(data)) timer = setTimeout(look, POLL_MS);
      } catch (error) {
        if (!wanted) return;
        const problem = asProblem(error);
        setState((last) => ({ key, data: last.key === key ? last.data : undefined, problem }));
        if (problem.code === 'unavailable') timer = setTimeout(look, RETRY_MS);
      }
    }
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, round]);

  function refresh(data?: T): void {
    if (data) setState({ key, data });
    setRound((last) => last + 1);
  }
  const latest = useRef<T | undefined>(undefined);
  latest.current = state.data ?? latest.current;
  return { ...(state.key === key && state), latest: latest.current, refresh };
}

/** Another tab, or a colleague, may have acted meanwhile. */
export function useRefreshOnReturn(refresh: () => void): void {
  useEffect(() => {
    const look = (): void => refresh();
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, []);
}

/** True from the first time that it is, so that a control stays while it is being used. */
export function useOnceTrue(condition: boolean): boolean {
  const seen = useRef(false);
  seen.current ||= condition;
  return seen.current;
}

export interface Action {
  busy: boolean;
  problem?: Problem;
  /** Does nothing while the last one is under way, so a double click counts once. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const underWay = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    setState({ busy: true });
    const problem = await work().then(() => undefined, asProblem);
    underWay.current = false;
    setState({ busy: false, problem });
  }
  return { ...state, run };
}

/** An action on something that stands at `step`. Once that has moved on, an outage lost no more than the reply. */
export function useActionAt(step: string): Action {
  const { run, busy, problem } = useAction();
  const askedAt = useRef(step);
  return {
    busy,
    problem: problem?.code === 'unavailable' && step !== askedAt.current ? undefined : problem,
    run(work) {
      askedAt.current = step;
      run(work);
    },
  };
}

export function go(route: string): void {
  location.hash = `/${route}`;
}
