import { type Command, Option } from 'commander';
import { action, type Context } from '../../../cli/action.js';
import { accountOption, byOption, parseId } from '../../../cli/flags.js';
import { figure } from '../../../cli/format.js';
import { EXIT, remark } from '../../../cli/output.js';
import { requireAccount, requireJob } from '../../../operations/jobs.js';
import { parseInput } from '../../../vocabulary/input.js';
import { listFiles } from '../db/files.js';
import { endWatch, listSavedImports, setGuardsOff } from '../db/saved-imports.js';
import { removeOwnValues } from '../operations/own-values.js';
import { removeSavedImport, requireSavedImport, saveImport } from '../operations/save.js';
import { viewSavedFile, viewSavedImport } from '../operations/views.js';
import { startWatching } from '../operations/watch.js';
import { GUARDS, guardSchema } from '../schemas.js';
import { describeSavedFiles, describeSavedImport } from './describe.js';
import { words } from './words.js';

const RECENT_FILES = 20;

function guardOption(flag: string, turned: 'on' | 'off'): Option {
  return new Option(
    `${flag} <guard>`,
    `turn a guard ${turned}; may be repeated: ${GUARDS.join(', ')}`,
  ).argParser((guards, earlier: string[] = []) => [...earlier, ...guards.split(',')]);
}

export function addSavedCommands(program: Command): void {
  program
    .command('save')
    .description("keep a finished job's keys, mappings and options under a name, for the files that follow")
    .argument('<name>')
    .requiredOption('--from <job>', "the job's id", parseId)
    .addOption(guardOption('--without', 'off'))
    .addOption(byOption())
    .action(action(save));

  program
    .command('guards')
    .description("turn a saved import's guards off or on, and change nothing else")
    .argument('<name>')
    .addOption(accountOption())
    .addOption(guardOption('--without', 'off'))
    .addOption(guardOption('--with', 'on'))
    .action(action(changeGuards));

  program
    .command('watch')
    .description("from now on, check and import each file that comes into a saved import's folder")
    .argument('<name>')
    .addOption(accountOption())
    .option('--stop', 'stop watching')
    .addOption(byOption())
    .action(action(watch));

  program
    .command('saved')
    .description("list an account's saved imports, or show one with its recent files")
    .argument('[name]')
    .addOption(accountOption())
    .option('--remove-own-values', "first remove the replacements that give one customer's own value")
    .action(action(show));

  program
    .command('unsave')
    .description('remove a saved import; its jobs and the files in its folder stay')
    .argument('<name>')
    .addOption(accountOption())
    .action(action(unsave));
}

async function save(
  { services, out }: Context,
  name: string,
  flags: { from: number; without?: string[]; by?: string },
): Promise<number> {
  const { db, settings } = services;
  const without = parseInput(guardSchema.array(), flags.without ?? [], '--without');
  const job = await requireJob(db, flags.from);
  const { saved, replaced } = await saveImport(services, job, { name, without, by: flags.by });
  if (replaced) remark(words().replaced(saved.name, job.id));
  const view = await viewSavedImport(services, saved);
  const next = words().toUse(`friendmap import FILE --account ${job.accountId} --saved "${saved.name}"`);
  out.result(view, [...describeSavedImport(view, settings), next]);
  return EXIT.done;
}

async function changeGuards(
  { services, out }: Context,
  name: string,
  flags: { account: number; with?: string[]; without?: string[] },
): Promise<number> {
  const { db, settings } = services;
  const on = parseInput(guardSchema.array(), flags.with ?? [], '--with');
  const off = parseInput(guardSchema.array(), flags.without ?? [], '--without');
  const { id, without } = await requireSavedImport(db, flags.account, name);
  await setGuardsOff(
    db,
    id,
    [...without, ...off].filter((guard) => !on.includes(guard)),
  );
  const view = await viewSavedImport(services, await requireSavedImport(db, flags.account, name));
  out.result(view, describeSavedImport(view, settings));
  return EXIT.done;
}

async function watch(
  { services, out }: Context,
  name: string,
  { account, stop, by }: { account: number; stop?: boolean; by?: string },
): Promise<number> {
  const { db, settings } = services;
  const saved = await requireSavedImport(db, account, name);
  if (stop) await endWatch(db, saved.id);
  const present = stop ? 0 : await startWatching(services, saved, by);
  if (present > 0) remark(words().passedOver(figure(present)));
  const view = await viewSavedImport(services, await requireSavedImport(db, account, name));
  out.result(view, describeSavedImport(view, settings));
  return EXIT.done;
}

async function show(
  { services, out }: Context,
  name: string | undefined,
  flags: { account: number; removeOwnValues?: boolean },
): Promise<number> {
  const { db, settings } = services;
  const { account } = flags;
  if (flags.removeOwnValues) {
    const named =
      name === undefined
        ? await listSavedImports(db, account)
        : [await requireSavedImport(db, account, name)];
    for (const saved of named) await removeOwnValues(services, saved);
  }
  if (name === undefined) {
    const all = await listSavedImports(db, (await requireAccount(db, account)).id);
    const views = await Promise.all(all.map((saved) => viewSavedImport(services, saved)));
    const lines = views.flatMap((view) => ['', ...describeSavedImport(view, settings)]).slice(1);
    out.result(views, lines.length > 0 ? lines : [words().none]);
    return EXIT.done;
  }
  const saved = await requireSavedImport(db, account, name);
  const recent = await listFiles(db, saved.id, { limit: RECENT_FILES });
  const files = await Promise.all(recent.map((file) => viewSavedFile(db, file)));
  const view = await viewSavedImport(services, saved);
  out.result({ ...view, files }, [
    ...describeSavedImport(view, settings),
    '',
    ...describeSavedFiles(files, settings),
  ]);
  return EXIT.done;
}

async function unsave(
  { services, out }: Context,
  name: string,
  { account }: { account: number },
): Promise<number> {
  const saved = await requireSavedImport(services.db, account, name);
  await removeSavedImport(services, saved);
  out.result({ name: saved.name, removed: true }, [words().removed(saved.name)]);
  return EXIT.done;
}
