import { type Command, InvalidArgumentError } from 'commander';
import { action, type Context } from '../../../cli/action.js';
import { accountOption, beforeOption, byOption, collect, limitOption, parseId } from '../../../cli/flags.js';
import { asJsonArray, EXIT, remark } from '../../../cli/output.js';
import { requireAccount, requireJob } from '../../../operations/jobs.js';
import { WrongCall } from '../../../vocabulary/faults.js';
import { friendIdText, reportedFriendId } from '../../../vocabulary/friend-id.js';
import { parseInput } from '../../../vocabulary/input.js';
import { listForgettings } from '../db/forgettings.js';
import { changesAsCsv, type JobChange, openChanges } from '../operations/changes.js';
import { allow, askToForget, awaitForgetting } from '../operations/forget.js';
import { historyOf } from '../operations/history.js';
import { asJson } from '../rules/changed-cells.js';
import { type Who, whoSchema } from '../schemas.js';
import { describeForgetting, describeForgettings, describeHistory } from './describe.js';
import { words } from './words.js';

const SILENT_MS = 10_000;

interface PersonFlags {
  account: number;
  friend?: string;
  key?: string[];
}

export function addPeopleCommands(program: Command): void {
  program
    .command('changes')
    .description('print every cell that a job changed, as CSV')
    .argument('<job>', "the job's id", parseId)
    .action(action(printChanges));

  aboutPerson(program.command('history'))
    .description('list what imports and undos have changed of one friend, newest first')
    .action(action(printHistory));

  aboutPerson(program.command('forget'))
    .description('remove a person from all that friendmap keeps, and skip their rows from now on')
    .addOption(byOption())
    .action(action(forgetPerson));

  aboutPerson(program.command('allow'))
    .description('let imports and exports have a forgotten person again')
    .action(action(allowPerson));

  program
    .command('forgettings')
    .description('list who has had a person forgotten, and when')
    .addOption(accountOption())
    .addOption(limitOption())
    .addOption(beforeOption())
    .action(action(printForgettings));
}

function aboutPerson(command: Command): Command {
  return command
    .addOption(accountOption())
    .option('--friend <id>', 'the line_user id', parseFriend)
    .option(
      '--key <field=value>',
      'mobile_no, email, user_id or custom.<key>, such as email=ann@example.com; may be repeated',
      collect,
    );
}

function parseFriend(text: string): string {
  if (!friendIdText.safeParse(text).success)
    throw new InvalidArgumentError('It must be a whole number above zero.');
  return text;
}

/** Not left to commander, whose refusal would repeat the key. */
function whoOf({ friend, key = [] }: PersonFlags): Who {
  const keys = key.map((text) => {
    const [, field, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (value === undefined) throw new WrongCall('invalid_key.form');
    return { field, value };
  });
  return parseInput(whoSchema, { friend, keys }, 'flags');
}

async function printChanges({ services: { db }, out }: Context, jobId: number): Promise<number> {
  const changes = await openChanges(db, await requireJob(db, jobId));
  const text = out.json ? asJsonArray(changes, (batch) => batch.map(changeAsJson)) : changesAsCsv(changes);
  await out.stream(text);
  return EXIT.done;
}

function changeAsJson({ friend, target, mapping, from, to }: JobChange): object {
  return {
    friend: reportedFriendId(friend),
    target,
    from: asJson(mapping, from),
    to: asJson(mapping, to),
  };
}

async function printHistory({ services, out }: Context, flags: PersonFlags): Promise<number> {
  const { items } = await historyOf(services, flags.account, whoOf(flags));
  out.result(items, describeHistory(items));
  return EXIT.done;
}

async function forgetPerson(
  { services, out }: Context,
  flags: PersonFlags & { by?: string },
): Promise<number> {
  const { db } = services;
  const id = await askToForget(services, flags.account, whoOf(flags), flags.by);
  let forgetting = await awaitForgetting(db, flags.account, id, SILENT_MS);
  if (forgetting.state === 'running') {
    remark(words().onRecord(id));
    forgetting = await awaitForgetting(db, flags.account, id, Number.POSITIVE_INFINITY);
  }
  out.result(forgetting, describeForgetting(forgetting));
  return forgetting.state === 'finished' ? EXIT.done : EXIT.failed;
}

async function allowPerson({ services, out }: Context, flags: PersonFlags): Promise<number> {
  const wasForgotten = await allow(services, flags.account, whoOf(flags));
  out.result({ wasForgotten }, [wasForgotten ? words().allowed : words().notForgotten]);
  return EXIT.done;
}

async function printForgettings(
  { services: { db }, out }: Context,
  flags: { account: number; limit: number; before?: number },
): Promise<number> {
  await requireAccount(db, flags.account);
  const forgettings = await listForgettings(db, flags.account, flags);
  out.result(forgettings, describeForgettings(forgettings));
  return EXIT.done;
}
