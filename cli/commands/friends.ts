import type { Command } from 'commander';
import { insertFriendImport } from '../../db/cms/friend-imports.js';
import { requireAccount } from '../../operations/jobs.js';
import { parseImportOptions } from '../../vocabulary/messages.js';
import { action, type Context } from '../action.js';
import { accountOption, withFileOptions } from '../flags.js';
import { follow } from '../follow.js';
import { withLocalFile } from '../local-file.js';
import { showFriendImport } from '../show.js';

export function addFriendCommands(program: Command): void {
  const adding = program
    .command('add-friends')
    .description('create friends from a file of LINE user ids')
    .argument('<file>')
    .addOption(accountOption())
    .option('--title <text>', "as the CMS lists it; by default the file's name");
  withFileOptions(adding).action(action(addFriends));
}

async function addFriends(
  context: Context,
  path: string,
  flags: { account: number; title?: string },
): Promise<number> {
  const { services } = context;
  services.need('db', 'storage');
  const options = parseImportOptions(flags);
  const { id } = await withLocalFile(path, async ({ upload }) => {
    const account = await requireAccount(services.db, flags.account);
    const { fileName, path: filePath } = await upload(services, account);
    return insertFriendImport(services.db, account, { title: flags.title ?? fileName, fileName, filePath });
  });
  await follow(services, { kind: 'friend_import', id }, () => services.client.startFriendImport(id, options));
  return showFriendImport(context, id);
}
