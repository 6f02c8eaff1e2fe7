import { type Command, Option } from 'commander';
import pg from 'pg';
import type { Context } from '../../cli/action.js';
import { action } from '../../cli/action.js';
import type { Finding } from '../../cli/doctor/finding.js';
import { remark as note, ok, unlessPostgresFails } from '../../cli/doctor/finding.js';
import { accountOption, collect } from '../../cli/flags.js';
import { EXIT } from '../../cli/output.js';
import { ATTRIBUTE_COLUMNS, mayInsertAttributes } from '../../db/cms/attributes.js';
import type { Services } from '../../runtime/services.js';
import { ATTRIBUTE_TYPES } from '../../vocabulary/attributes.js';
import { parseInput } from '../../vocabulary/input.js';
import { words } from './cli-words.js';
import { define } from './define.js';
import { attributeSchema } from './schemas.js';

interface DefineFlags {
  account: number;
  type: string;
  label?: string;
  options?: string[];
}

export function addDefineCommand(program: Command): void {
  program
    .command('define')
    .description('create an attribute in the CMS')
    .argument('<key>', 'its target is then custom.<key>')
    .addOption(accountOption())
    .addOption(new Option('--type <type>').choices([...ATTRIBUTE_TYPES, 'text']).makeOptionMandatory())
    .option('--label <label>', 'what people see in place of the key')
    .option('--options <option...>', 'of a select or a list: Gold Silver, or Gold,Silver', collect)
    .action(action(defineAttribute));
}

async function defineAttribute(
  { services, out }: Context,
  target: string,
  { account, type, label, options }: DefineFlags,
): Promise<number> {
  const given = {
    key: target.replace(/^custom\./, ''),
    type: type === 'text' ? 'string' : type,
    label,
    options: options?.length === 1 ? options[0]?.split(',') : options,
  };
  const attribute = parseInput(attributeSchema, given, 'flags');
  const created = await define(services, account, attribute);
  out.result({ ...attribute, created }, [words()[created ? 'created' : 'existed'](attribute.key)]);
  return EXIT.done;
}

export function examineGrant(services: Services): Promise<Finding[]> {
  return unlessPostgresFails(async () => {
    const { db } = services;
    if (await mayInsertAttributes(db)) return [ok('Attributes may be created')];
    const { role } = await db.one<{ role: string }>('select current_user as role');
    const grant = `grant insert (${ATTRIBUTE_COLUMNS.join(', ')}) on ${db.cms('attribute_definition')} to ${pg.escapeIdentifier(role)};`;
    return [note('New attributes can be created only in the CMS', `Optional: ${grant}`)];
  });
}
