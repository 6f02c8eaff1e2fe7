import { get } from '../api.js';
import { useLoad } from '../hooks.js';
import type { Rights } from '../types.js';
export function useRights(): Rights | undefined {
  return useLoad('rights', () => get<Rights>('rights')).data;
}
