import { userInfo } from 'node:os';
import { InvalidArgumentError, Option } from 'commander';

export function parseId(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function accountOption(): Option {
  return new Option('--account <id>', 'the line_oa id').argParser(parseId).makeOptionMandatory();
}

export function limitOption(): Option {
  return new Option('--limit <count>', 'how many').argParser(parseId).default(20);
}

export function beforeOption(): Option {
  return new Option('--before <id>', 'only those older than this one').argParser(parseId);
}

export function byOption(): Option {
  return new Option('--by <name>', 'who is asking, for the record').default(systemUser(), 'the system user');
}

function systemUser(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}
