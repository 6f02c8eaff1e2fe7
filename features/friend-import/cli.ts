import type { Command } from 'commander';
import { action, type Context, takeOver } from '../../cli/action.js';
import { untilInForce } from '../../cli/commands/control.js';
import { describeActivity } from '../../cli/describe.js';
import { accountOption, byOption } from '../../cli/flags.js';
import { follow } from '../../cli/follow.js';
import { counted } from '../../cli/format.js';
import { nameOf } from '../../cli/language.js';
import { withLocalFile } from '../../cli/local-file.js';
import { givenOptions, withOptionFlags } from '../../cli/option-flags.js';
import { EXIT } from '../../cli/output.js';
import { CONTROLS, type Control } from '../../operations/control.js';
import { requireAccount } from '../../operations/jobs.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import { words } from './cli-words.js';
import { DETAIL_STATUSES } from './kind.js';
import {
  controlFriendImport,
  createFriendImport,
  type FriendImportView,
  requireFriendImport,
  viewFriendImport,
} from './operations.js';

export function addFriendCommands(program: Command): void {
  const adding = program
    .command('add-friends')
    .description('create friends from a file of LINE user ids')
    .argument('<file>')
    .addOption(accountOption())
    .option('--title <text>', "as the CMS lists it; by default the file's name");
  withOptionFlags(adding, fileOptionsSchema).addOption(byOption()).action(action(addFriends));
  for (const name of ['status', ...CONTROLS] as const) {
    takeOver(
      program,
      name,
      ({ friends }) => friends,
      (context, id: number) =>
        name === 'status' ? showFriendImport(context, id) : control(context, id, name),
    ).option('--friends', 'the id is that of a friend import');
  }
}

async function control(context: Context, id: number, what: Control): Promise<number> {
  const { services } = context;
  await controlFriendImport(services, await requireFriendImport(services.db, id), what);
  await untilInForce(services, what, id, ['friend_import']);
  await showFriendImport(context, id);
  return EXIT.done;
}

async function addFriends(
  context: Context,
  path: string,
  { account, title, by }: { account: number; title?: string; by?: string },
  command: Command,
): Promise<number> {
  const { services } = context;
  services.need('db', 'storage');
  const options = givenOptions(command, fileOptionsSchema);
  const { id: uploadId } = await withLocalFile(path, async ({ upload }) =>
    upload(services, await requireAccount(services.db, account)),
  );
  const id = await createFriendImport(services, account, { uploadId, title });
  const subject = { kind: 'friend_import', id } as const;
  await follow(services, subject, () => services.client.start(subject, { options, requestedBy: by }));
  return showFriendImport(context, id);
}

async function showFriendImport({ services, out }: Context, importId: number): Promise<number> {
  const friendImport = await viewFriendImport(services.db, await requireFriendImport(services.db, importId));
  out.result(friendImport, describeFriendImport(friendImport));
  return friendImport.status === 'failed' ? EXIT.failed : EXIT.done;
}

function describeFriendImport({ id, fileName, status, progress, stats, note }: FriendImportView): string[] {
  const lines = [
    `${words().title(id)} (${fileName}): ${nameOf(status)}${progress ? `; ${describeActivity(progress)}` : ''}`,
  ];
  if (note) lines.push(note);
  if (!stats?.total) return lines;
  const shown = (['total', ...DETAIL_STATUSES] as const).filter((name) => name !== 'new' || stats.new);
  return [...lines, ...counted(shown.map((name) => [stats[name], words().counts[name]]))];
}
