// An attribute that an import is yet to create is a target like any other, to the screens of that import.

import type { ComponentChildren, VNode } from 'preact';
import { ATTRIBUTE_KINDS } from '../../vocabulary/attributes.js';
import type { MappingInput } from '../../vocabulary/spec.js';
import { ShopContext, useShop } from '../shop.js';
import { findTarget } from '../targets.js';
import type { Target, Targets } from '../types.js';

export function withNewTargets(targets: Targets, mappings: MappingInput[] | undefined): Targets {
  // The CMS may have left anything in a job's row.
  const added = (Array.isArray(mappings) ? mappings : []).flatMap((mapping): Target[] => {
    if (!mapping?.newAttribute || findTarget(targets, mapping.target)) return [];
    const { type, label = null, options } = mapping.newAttribute;
    const kind = ATTRIBUTE_KINDS[type];
    return [{ name: mapping.target, label, kind, options, choices: targets.choicesByKind[kind] ?? {} }];
  });
  return added.length > 0 ? { ...targets, targets: [...targets.targets, ...added] } : targets;
}

export function NewTargets({
  mappings,
  children,
}: {
  mappings?: MappingInput[];
  children: ComponentChildren;
}): VNode {
  const shop = useShop();
  return (
    <ShopContext.Provider value={{ ...shop, targets: withNewTargets(shop.targets, mappings) }}>
      {children}
    </ShopContext.Provider>
  );
}
