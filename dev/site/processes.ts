import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export type Env = Record<string, string | undefined>;

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
/** Ends the child when the channel to its parent closes, however the parent ends. */
const TETHER = `data:text/javascript,process.on('disconnect',()=>process.kill(process.pid,'SIGKILL'))`;

/** The built `friendmap`, as a process of its own that sees only `env`. */
export class Friendmap {
  readonly process: ChildProcess;
  readonly exited: Promise<number | null>;
  stdout = '';
  stderr = '';

  constructor(args: string[], env: Env, cli = CLI) {
    this.process = spawn(process.execPath, ['--import', TETHER, cli, ...args], {
      env,
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
    });
    this.process.stdout?.setEncoding('utf8').on('data', (text) => {
      this.stdout += text;
    });
    this.process.stderr?.setEncoding('utf8').on('data', (text) => {
      this.stderr += text;
    });
    this.exited = once(this.process, 'close').then(([status]) => status);
  }

  async logged(text: string): Promise<void> {
    await until(`"${text}" in the log`, () => {
      if (this.stderr.includes(text)) return true;
      if (this.process.exitCode !== null) throw new Error(`friendmap ended early:\n${this.stderr}`);
      return false;
    });
  }

  /** Gives the exit status. */
  stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    this.process.kill(signal);
    return this.exited;
  }
}

/** Polls until `look` gives something truthy, and gives that. */
export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  { seconds = 90, everyMs = 50 } = {},
): Promise<Exclude<T, false | null | undefined>> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const seen = await look();
    if (seen) return seen as Exclude<T, false | null | undefined>;
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s in vain for ${what}`);
    await sleep(everyMs);
  }
}
