// `friendmap import --saved`. The worker checks, judges and imports the file, and this only looks on.

import type { Command } from 'commander';
import type { Context } from '../../../cli/action.js';
import { takeOver } from '../../../cli/action.js';
import type { ImportFlags } from '../../../cli/commands/import.js';
import { importLocalFile } from '../../../cli/commands/import.js';
import { withLocalFile } from '../../../cli/local-file.js';
import { requireAccount } from '../../../operations/jobs.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { optionsToRun } from '../../../vocabulary/options.js';
import type { SavedImport } from '../db/saved-imports.js';
import { requireSavedImport } from '../operations/save.js';
import { sendUpload } from '../operations/send.js';
import { showOutcome } from './outcome.js';

const FLAGS_BESIDE_SAVED = ['account', 'saved', 'by', 'yes', 'dryRun'];

export function addSavedToImport(program: Command): void {
  takeOver(
    program,
    'import',
    ({ saved }) => saved !== undefined,
    async (context, path: string, { dryRun }: ImportFlags, command: Command) => {
      context.services.need('db', 'storage');
      const saved = await chosenSavedImport(context, command);
      if (!dryRun) return importSaved(context, path, saved, command);
      return importLocalFile(context, path, command, async (_, given) => ({
        ...saved.spec,
        options: optionsToRun({ job: saved.spec.options, given }),
      }));
    },
  ).option('--saved <name>', 'use a saved import: check the file, then import it unless a guard holds it');
}

/** A flag that was ignored would write what nobody meant. */
async function chosenSavedImport({ services }: Context, command: Command): Promise<SavedImport> {
  const flags = command.opts();
  const saved = await requireSavedImport(services.db, flags.account, flags.saved);
  const given = Object.keys(flags).filter((flag) => command.getOptionValueSource(flag) === 'cli');
  if (given.some((flag) => !FLAGS_BESIDE_SAVED.includes(flag))) {
    throw new WrongCall('options_differ.saved', { name: saved.name });
  }
  return saved;
}

async function importSaved(
  context: Context,
  path: string,
  saved: SavedImport,
  command: Command,
): Promise<number> {
  const { services } = context;
  const { db } = services;
  const { by, language } = command.optsWithGlobals();
  const account = await requireAccount(db, saved.accountId);
  const upload = await withLocalFile(path, (local) => local.upload(services, account));
  const { jobId: id } = await sendUpload(services, saved, upload, { by, language });

  return showOutcome(context, id);
}
