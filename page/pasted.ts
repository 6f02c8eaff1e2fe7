// A pasted list stays with the tab until its friends have been added, so that no failure loses it.
import { useShop } from './shop.js';

interface Pasted {
  text: string;
  /** The friend import that it was sent as. */
  sentAs?: number;
}

export function usePasted(): { read(): Pasted; keep(pasted: Pasted): void } {
  const key = `friendmap:pasted:${useShop().account.id}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key) ?? '{"text":""}'),
    keep(pasted) {
      try {
        sessionStorage.setItem(key, JSON.stringify(pasted));
      } catch {
        // Too long for the browser to keep, but it can still be sent.
        sessionStorage.removeItem(key);
      }
    },
  };
}
