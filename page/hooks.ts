import { useEffect, useRef, useState } from 'preact/hooks';
import { asProblem, type Problem } from './api.js';

const POLL_MS = 700;
const RETRY_MS = 3000;

export interface Loaded<T> {
  data?: T;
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
    let timer: number | undefined;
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
  return state.key === key ? { ...state, refresh } : { refresh };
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

export function go(route: string): void {
  location.hash = `/${route}`;
}
