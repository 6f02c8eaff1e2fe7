import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import type { Rights } from '../types.js';

export function useRights(): ReturnType<typeof useLoad<Rights>> {
  return useLoad('rights', () => get<Rights>('rights'));
}
