import type { Command } from 'commander';
import { installCms } from '../../db/cms/install.js';
import { CannotMigrate, migrate } from '../../db/migrate.js';
import { WrongSetting } from '../../runtime/errors.js';
import { WrongCall } from '../../vocabulary/faults.js';
import { deadLetterQueue, queuesInUse, requeueDeadLetters } from '../../workers/queues.js';
import { action, type Context } from '../action.js';
import { doctor } from '../doctor/doctor.js';
import { EXIT } from '../output.js';

export function addSetupCommands(program: Command): void {
  program
    .command('migrate')
    .description("create or upgrade friendmap's own tables")
    .option('--cms', "also create the CMS's import tables where absent, and register the module")
    .action(action(migrateDatabase));

  program
    .command('doctor')
    .description("check each server, the CMS's tables and grants, and the jobs under way")
    .action(action(doctor));

  program
    .command('requeue')
    .description('send dead letters back to their queue')
    .option('--queue <name>', 'only this queue, instead of both')
    .action(action(requeue));
}

async function migrateDatabase(
  { services: { db }, out }: Context,
  { cms }: { cms?: boolean },
): Promise<number> {
  const done = cms ? await installCms(db).catch(nameTheSetting) : [];
  const ran = await migrate(db).catch(nameTheSetting);
  done.push(...ran.map((name) => `Ran the migration ${name}`));
  out.result({ done }, [...done, 'The database is up to date.']);
  return EXIT.done;
}

function nameTheSetting(error: unknown): never {
  throw error instanceof CannotMigrate ? new WrongSetting(error.message) : error;
}

async function requeue(
  { services: { settings }, out }: Context,
  { queue }: { queue?: string },
): Promise<number> {
  const queues = queue ? [queue] : queuesInUse(settings);
  const moved: [string, number][] = [];
  for (const name of queues) {
    const count = await requeueDeadLetters(settings, name);
    if (queue && count === undefined) {
      throw new WrongCall('invalid_input.no_queue', { queue: deadLetterQueue(queue) });
    }
    moved.push([name, count ?? 0]);
  }
  const lines = moved.map(([name, count]) => `${name}: ${count} sent back`);
  out.result(Object.fromEntries(moved), lines);
  return EXIT.done;
}
