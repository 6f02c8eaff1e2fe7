import type { Command, OptionValues } from 'commander';
import { log, logPlainly } from '../runtime/log.js';
import { Services } from '../runtime/services.js';
import { readSettings } from '../runtime/settings.js';
import type { Language } from '../words/index.js';
import { speak } from './language.js';
import { Output, remark } from './output.js';

/** The commands that run for long, and whose output is a log. */
export const PROCESSES = ['worker', 'bridge', 'api'];

export interface Context {
  services: Services;
  out: Output;
  /** Of all that the command says. */
  language: Language;
}

/** It gets the command's arguments and then its flags, and gives the exit status. */
type Body<Args extends unknown[]> = (context: Context, ...args: Args) => Promise<number>;

const takenOver: { command: Command; when(flags: OptionValues): unknown; body: Body<never> }[] = [];

/** Lets a feature answer one of the core's commands when its flags say so. The feature that is listed last wins. */
export function takeOver<Args extends unknown[]>(
  program: Command,
  name: string,
  when: (flags: OptionValues) => unknown,
  body: Body<Args>,
): Command {
  const command = program.commands.find((each) => each.name() === name);
  if (!command) throw new TypeError(`There is no command ${name}`);
  takenOver.unshift({ command, when, body });
  return command;
}

export function action<Args extends unknown[]>(
  own: Body<Args>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const other = takenOver.find(({ command, when }) => command === this && when(this.opts()));
    const body = (other?.body as Body<Args> | undefined) ?? own;
    const services = new Services(readSettings());
    log.level = services.settings.LOG_LEVEL;
    if (!PROCESSES.includes(this.name()) && log.level !== 'debug') logPlainly(remark);
    try {
      const { json, language = services.settings.MESSAGE_LANGUAGE } = this.optsWithGlobals();
      speak(language);
      process.exitCode = await body({ services, out: new Output(json === true), language }, ...args);
    } finally {
      await services.close();
    }
  };
}
