import { z } from 'zod';
import { readCatalog } from '../db/cms/accounts.js';
import { planned } from '../rules/plan/make-plan.js';
import type { Mapping } from '../rules/plan/plan.js';
import { BUILT_IN_KEYS } from '../rules/plan/targets.js';
import type { Services } from '../runtime/services.js';
import {
  fitsKind,
  type MappingOptionName,
  mappingOptionRows,
  TARGET_KINDS,
  type TargetKind,
} from '../vocabulary/spec.js';
import { requireAccount } from './jobs.js';

interface WritableTarget extends Pick<Mapping, 'kind' | 'options'> {
  name: string;
  label: string | null;
  choices: Partial<Record<MappingOptionName, string[]>>;
}

/** What an account's jobs may match by and write to: whatever a plan would accept. */
export async function listTargets(
  { db, settings }: Services,
  accountId: number,
): Promise<{
  keys: string[];
  targets: WritableTarget[];
  choicesByKind: Record<string, WritableTarget['choices']>;
}> {
  await requireAccount(db, accountId);
  const catalog = await readCatalog(db, accountId, settings.WRITABLE_FIELDS);
  const fields = catalog.fields.map(({ name }) => ({ name: `field.${name}`, label: null }));
  const attributes = catalog.attributes.map(({ key, label }) => ({ name: `custom.${key}`, label }));

  const targets = [...fields, ...attributes].flatMap(({ name, label }) => {
    const mapping = planned({ csvColumn: 'value', target: name }, catalog);
    return mapping
      ? [{ name, label, kind: mapping.kind, options: mapping.options, choices: choicesFor(mapping.kind) }]
      : [];
  });
  const lists = targets.filter(({ kind }) => kind === 'list').map(({ name }) => name);
  const keys = [
    ...BUILT_IN_KEYS,
    ...attributes.map(({ name }) => name).filter((name) => !lists.includes(name)),
  ];
  const choicesByKind = Object.fromEntries(TARGET_KINDS.map((kind) => [kind, choicesFor(kind)]));
  return { keys, targets, choicesByKind };
}

function choicesFor(kind: TargetKind): WritableTarget['choices'] {
  const entries = mappingOptionRows.flatMap(([name, { schema }]) => {
    const fitting =
      schema instanceof z.ZodEnum ? schema.options.filter((choice) => fitsKind(name, choice, kind)) : [];
    return fitting.length > 0 ? [[name, fitting]] : [];
  });
  return Object.fromEntries(entries);
}
