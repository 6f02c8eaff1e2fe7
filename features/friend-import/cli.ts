import type { Command } from 'commander';
import { action, type Context } from '../../cli/action.js';
import { accountOption, byOption } from '../../cli/flags.js';
import { follow } from '../../cli/follow.js';
import { withLocalFile } from '../../cli/local-file.js';
import { givenOptions, withOptionFlags } from '../../cli/option-flags.js';
import { showFriendImport } from '../../cli/show.js';
import { createFriendImport } from '../../operations/create.js';
import { requireAccount } from '../../operations/jobs.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';

export function addFriendCommands(program: Command): void {
  const adding = program
    .command('add-friends')
    .description('create friends from a file of LINE user ids')
    .argument('<file>')
    .addOption(accountOption())
    .option('--title <text>', "as the CMS lists it; by default the file's name");
  withOptionFlags(adding, fileOptionsSchema).addOption(byOption()).action(action(addFriends));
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
  await follow(services, { kind: 'friend_import', id }, () =>
    services.client.startFriendImport(id, options, { requestedBy: by }),
  );
  return showFriendImport(context, id);
}
