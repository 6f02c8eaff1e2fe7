import type { Command } from 'commander';
import { log } from '../runtime/log.js';
import { Services } from '../runtime/services.js';
import { readSettings } from '../runtime/settings.js';
import type { Language } from '../words/index.js';
import { Output } from './output.js';

export interface Context {
  services: Services;
  out: Output;
  /** Of errors, reasons and questions. */
  language: Language;
}

/** Wraps a command's body, which gets its arguments and then its flags, and gives the exit status. */
export function action<Args extends unknown[]>(
  body: (context: Context, ...args: Args) => Promise<number>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const services = new Services(readSettings());
    log.level = services.settings.LOG_LEVEL;
    try {
      const { json, language = services.settings.MESSAGE_LANGUAGE } = this.optsWithGlobals();
      process.exitCode = await body({ services, out: new Output(json === true), language }, ...args);
    } finally {
      await services.close();
    }
  };
}
