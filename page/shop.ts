import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Account, Targets } from './types.js';

export interface Shop {
  name: string;
  account: Account;
  targets: Targets;
}

/** Has a value on every screen of a route. */
export const ShopContext = createContext<Shop | undefined>(undefined);

export function useShop(): Shop {
  return useContext(ShopContext) as Shop;
}
