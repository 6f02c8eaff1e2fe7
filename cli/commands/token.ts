import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Rights } from '../../api/tokens.js';
import { action, type Context } from '../action.js';
import { accountOption } from '../flags.js';
import { EXIT, remark } from '../output.js';

const SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

export function addTokenCommand(program: Command): void {
  program
    .command('token')
    .description('print a token for the API, and a link that signs in to the import page')
    .addOption(accountOption())
    .addOption(
      new Option('--expires-in <time>', 'such as 90s, 30m, 8h or 7d')
        .argParser(parseDuration)
        .default(parseDuration('8h'), '8h'),
    )
    .option('--by <name>', "who will use it, as the token's sub; jobs record that")
    .option('--export', 'it may download friends too')
    .option('--define', 'it may create attributes too')
    .action(action(printToken));
}

function parseDuration(text: string): number {
  const [, amount, unit = ''] = /^([1-9]\d{0,8})([smhd]?)$/i.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError('It must be like 90s, 30m, 8h or 7d.');
  return Number(amount) * (SECONDS[unit.toLowerCase()] ?? 1);
}

async function printToken(
  { services: { settings }, out }: Context,
  { account, expiresIn, by, ...flags }: { account: number; expiresIn: number; by?: string } & Rights,
): Promise<number> {
  const { mintToken, signInLink, signingKey } = await import('../../api/tokens.js');
  const token = await mintToken(signingKey(settings), account, expiresIn, by, {
    export: flags.export,
    define: flags.define,
  });
  const link = signInLink(settings, token);
  out.result({ token, link }, [token]);
  if (!out.json) remark(`Import page: ${link}`);
  return EXIT.done;
}
